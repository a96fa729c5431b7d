import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { inspect } from "node:util";
import { afterEach, describe, expect, it, vi } from "vitest";
import type { GenerationRequest } from "#lib/models/model.ts";
import { openModel } from "#lib/models/open-model.ts";
import { Endpoint, Sampling } from "#lib/schema/model.ts";
import { serveOnLoopback } from "#lib/testing/loopback-server.ts";

type Script = (response: ServerResponse) => void;

const KEY = "sk-test-0123456789abcdef";
const REQUEST: GenerationRequest = {
  messages: [{ role: "user", content: "Where is the key?" }],
  prefill: null,
  stopAfter: ["</answer>"],
  sampling: Sampling.parse({}),
  seed: 7,
};

const chunk = (delta: object, finishReason: string | null = null): string =>
  `data: ${JSON.stringify({ choices: [{ delta, finish_reason: finishReason }] })}\n\n`;

const streams =
  (deltas: object[], finishReason = "stop"): Script =>
  (response) => {
    for (const delta of deltas) response.write(chunk(delta));
    response.end(`${chunk({}, finishReason)}data: [DONE]\n\n`);
  };
const says = (...pieces: string[]): Script => streams(pieces.map((content) => ({ content })));
const answers =
  (status: number, body: object, headers = {}): Script =>
  (response) => {
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(JSON.stringify(body));
  };
const fails = (status: number, message = "no", retryAfter = "0"): Script =>
  answers(status, { error: { message } }, { "retry-after": retryAfter });
const refuses = (param: string): Script =>
  answers(400, { error: { message: `'${param}' is not supported with this model.`, param } });
const failsInStream =
  (error: object): Script =>
  (response) =>
    response.end(`data: ${JSON.stringify({ error })}\n\n`);
const stalls: Script = (response) => response.write(chunk({ content: "Half" }));
const endsEarly: Script = (response) => response.end(chunk({ content: "Half" }));
const isAborted = streams([{ content: "Half" }], "abort");
const crashes = failsInStream({ message: "Out of memory", code: 500 });
const hangsUp: Script = (response) =>
  response.write(chunk({ content: "Half" }), () => setTimeout(() => response.destroy(), 200));

/** Plays the scripts in turn, and then the last one for ever. */
async function serve(scripts: Script[], settings: Partial<Endpoint> = {}) {
  const requests: { headers: IncomingHttpHeaders; body: object }[] = [];
  const server = await serveOnLoopback(async (request, response) => {
    const script = scripts[requests.length] ?? scripts.at(-1);
    requests.push({ headers: request.headers, body: (await json(request)) as object });
    script?.(response);
  });
  const endpoint = Endpoint.parse({ name: "lab", url: `${server.url}/v1`, ...settings });
  const model = await openModel(
    { model: "tiny", device: "auto" },
    { endpoint, cacheDirectory: "" },
  );
  return { model, requests, server };
}

afterEach(() => vi.unstubAllEnvs());

describe("replies", () => {
  it("streams the text, and sends the sampling and the seed", async () => {
    const { model, requests } = await serve([says("In the ", "caf", "é")]);
    const pieces: string[] = [];
    const call = await model.generate(REQUEST, { onText: (text) => pieces.push(text) });
    expect(pieces).toEqual(["In the ", "caf", "é"]);
    expect(call).toMatchObject({ output: "In the café", finishReason: "stop", seed: 7 });
    expect(requests[0]?.body).toMatchObject({ temperature: 0, top_p: 1, max_tokens: 512, seed: 7 });
  });

  it("keeps the stop string, which a server would cut", async () => {
    const { model, requests } = await serve([says("<answer>jar</ans", "wer> Also", " this")]);
    expect((await model.generate(REQUEST)).output).toBe("<answer>jar</answer>");
    expect(requests[0]?.body).not.toHaveProperty("stop");
  });

  it.each(["reasoning_content", "reasoning"])("puts %s back in front", async (field) => {
    const deltas = [{ [field]: "Use <answer>" }, { [field]: "</answer>." }, { content: "jar" }];
    const { model } = await serve([streams(deltas)]);
    expect((await model.generate(REQUEST)).output).toBe("<think>Use <answer></answer>.</think>jar");
  });

  it("leaves reasoning open where the token limit cut it", async () => {
    const { model } = await serve([streams([{ reasoning: "She" }], "length")]);
    const call = await model.generate(REQUEST);
    expect(call).toMatchObject({ output: "<think>She", finishReason: "length" });
  });

  it("passes over chunks without choices or content, and keeps a refusal's words", async () => {
    const { model } = await serve([
      (response) => {
        response.write('data: {"choices":[],"usage":{}}\n\n: still here\n\n');
        streams([{ role: "assistant", content: null }, { refusal: "I cannot." }])(response);
      },
    ]);
    expect((await model.generate(REQUEST)).output).toBe("I cannot.");
  });

  it("sends no half of a character, which llama.cpp cannot parse", async () => {
    const { model, requests } = await serve([says("jar")]);
    const messages = [{ role: "user", content: "Cut \ud83d" }];
    expect(await model.generate({ ...REQUEST, messages })).toMatchObject({ messages });
    expect(requests[0]?.body).toMatchObject({ messages: [{ content: "Cut \ufffd" }] });
  });
});

describe("fields that a server refuses", () => {
  it("are learnt once, and no seed is recorded where none was used", async () => {
    const { model, requests } = await serve([
      fails(400, "Use 'max_completion_tokens' instead."),
      fails(400, 'Unknown name "seed".'),
      says("jar"),
    ]);
    await model.generate(REQUEST);
    expect(await model.generate(REQUEST)).toMatchObject({ output: "jar", seed: null });
    expect(requests).toHaveLength(4);
    expect(requests[3]?.body).toHaveProperty("max_completion_tokens", 512);
    expect(requests[3]?.body).not.toHaveProperty("max_tokens");
  });

  it.each([
    ["a list", 400, [{ error: { message: 'Unknown name "seed".' } }]],
    ["a bare message", 400, { object: "error", message: "seed is not supported" }],
    ["a validator's detail", 422, { detail: [{ loc: ["body", "seed"], msg: "Not permitted" }] }],
  ])("are found in an error that comes as %s", async (_, status, body) => {
    const { model } = await serve([answers(status, body), says("jar")]);
    expect(await model.generate(REQUEST)).toMatchObject({ output: "jar", seed: null });
  });

  it("are not learnt from a prompt that fails without them too", async () => {
    const flagged = fails(400, "Flagged: Mira hid the seed.");
    const { model } = await serve([flagged, flagged, says("jar")]);
    await expect(model.generate(REQUEST)).rejects.toMatchObject({ code: "prompt-refused" });
    expect(await model.generate(REQUEST)).toMatchObject({ seed: 7 });
  });

  it("include sampling that is at the API's default anyway", async () => {
    const { model, requests } = await serve([refuses("top_p"), refuses("temperature"), says("a")]);
    await model.generate({ ...REQUEST, sampling: Sampling.parse({ temperature: 1 }) });
    expect(requests[2]?.body).not.toHaveProperty("top_p");
    expect(requests[2]?.body).not.toHaveProperty("temperature");
  });

  it("never include sampling that would then differ from the record", async () => {
    const { model, requests } = await serve([refuses("temperature"), says("jar")]);
    await expect(model.generate(REQUEST)).rejects.toMatchObject({
      code: "invalid-request",
      message: expect.stringContaining("Set the temperature to 1."),
    });
    expect(requests).toHaveLength(1);
  });
});

describe("keys", () => {
  it("sends nothing from the OPENAI variables to an endpoint that does not name them", async () => {
    for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) {
      vi.stubEnv(`OPENAI_${name}`, "private");
    }
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-team: private");
    const { model, requests } = await serve([says("jar")]);
    await model.generate(REQUEST);
    expect(JSON.stringify(requests)).not.toContain("private");
    expect(requests[0]?.headers).not.toHaveProperty("authorization");
  });

  it("reads the named variable at each call", async () => {
    const { model, requests } = await serve([says("jar")], { keyVariable: "LAB_KEY" });
    await expect(model.generate(REQUEST)).rejects.toThrow("LAB_KEY, which is not set");
    vi.stubEnv("LAB_KEY", KEY);
    await model.generate(REQUEST);
    expect(requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`]);
  });

  it.each([KEY, "sk-test-********cdef"])("keeps the echoed key %s out of errors", async (echo) => {
    vi.stubEnv("LAB_KEY", KEY);
    const { model } = await serve([fails(401, `Bad key:\n${echo}`)], { keyVariable: "LAB_KEY" });
    const error = await model.generate(REQUEST).catch((thrown) => thrown);
    expect(error.message).toBe(
      'Endpoint "lab" answered 401 Bad key: [key]. Check the key in LAB_KEY.',
    );
    expect(inspect(error, { depth: null })).not.toContain("cdef");
  });
});

describe("failures", () => {
  it.each([400, 401, 404])("does not retry %i", async (status) => {
    const { model, requests } = await serve([fails(status)]);
    await expect(model.generate(REQUEST)).rejects.toThrow(`answered ${status}`);
    expect(requests).toHaveLength(1);
  });

  it("asks a busy server again", async () => {
    const { model, requests } = await serve([fails(503, "Loading model"), says("jar")]);
    expect((await model.generate(REQUEST)).output).toBe("jar");
    expect(requests).toHaveLength(2);
  });

  it.each([
    [429, "insufficient_quota"],
    [402, null],
  ])("does not wait for credit that has run out (%i)", async (status, code) => {
    const { model, requests } = await serve([answers(status, { error: { message: "no", code } })]);
    await expect(model.generate(REQUEST)).rejects.toThrow("Check the account's credit");
    expect(requests).toHaveLength(1);
  });

  it.each([
    ["an error in the stream", failsInStream({ message: "Exceeds the context", code: 400 })],
    ["a filter that cuts the reply", streams([{ content: "Half" }], "content_filter")],
  ])("takes %s for a refusal of that one prompt", async (_, script) => {
    const { model, requests } = await serve([script]);
    await expect(model.generate(REQUEST)).rejects.toMatchObject({ code: "prompt-refused" });
    expect(requests).toHaveLength(1);
  });

  it("says at once that an address which sends no stream is wrong", async () => {
    const { model, requests } = await serve([answers(200, { error: "Unexpected endpoint" })]);
    await expect(model.generate(REQUEST)).rejects.toThrow(/application\/json, not a stream.*\/v1/);
    expect(requests).toHaveLength(1);
  });

  it("gives up at once, saying why, when told to come back in an hour", async () => {
    const { model, requests } = await serve([fails(429, "Slow down", "3600")]);
    await expect(model.generate(REQUEST)).rejects.toThrow("a wait of 3600 seconds");
    expect(requests).toHaveLength(1);
  });

  it("asks again after a fault of the server's own within the stream", async () => {
    const { model } = await serve([crashes, says("Whole")]);
    expect((await model.generate(REQUEST)).output).toBe("Whole");
  });

  const broken = Object.entries({ stalls, endsEarly, hangsUp, isAborted });
  describe.each(broken)("a stream that %s", (_, script) => {
    it("is asked for again", async () => {
      const { model } = await serve([script, says("Whole")], { timeoutSeconds: 1 });
      expect((await model.generate(REQUEST)).output).toBe("Whole");
    });

    it("is an error once part of it has been shown", async () => {
      const { model } = await serve([script, says("Whole")], { timeoutSeconds: 1 });
      await expect(model.generate(REQUEST, { onText() {} })).rejects.toThrow("no whole reply");
    });
  });

  it.each(Object.entries({ streaming: stalls, waiting: fails(429, "Slow down", "200") }))(
    "can be cancelled while %s",
    async (_, script) => {
      const { model } = await serve([script]);
      const call = model.generate(REQUEST, { signal: AbortSignal.timeout(200) });
      await expect(call).rejects.toMatchObject({ code: "cancelled" });
    },
  );
});
