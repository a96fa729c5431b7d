import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { openModel } from "#lib/models/open-model.ts";
import { Endpoint, ModelChoice } from "#lib/schema/model.ts";
import { serveOnLoopback } from "#lib/testing/loopback-server.ts";

async function scoreOn(reply: (prompts: string[]) => [status: number, body: object]) {
  const server = await serveOnLoopback(async (request, response) => {
    const [status, body] = reply((await json(request)).prompt);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  const endpoint = Endpoint.parse({ name: "lab", url: `${server.url}/v1` });
  const choice = ModelChoice.parse({ model: "m" });
  const model = await openModel(choice, { endpoint, cacheDirectory: "" });
  return model.score({ context: "🔑 is in the", continuations: [" jar", " tin box"] });
}

/** A word is a token, and is the less likely the longer it is. Offsets are summed as in vLLM. */
function echoed(prompt: string, index: number, opening: string[] = []) {
  const tokens = [...opening, ...prompt.split(/(?= )/), " generated"];
  const offsets = tokens.map((_, at) => [...tokens.slice(0, at).join("")].length);
  const scores = tokens.map((token, at) => (at === 0 ? null : -token.length));
  return { index, logprobs: { tokens, text_offset: offsets, token_logprobs: scores } };
}

test("only the continuation's tokens count, in whatever order the choices come", async () => {
  const scores = await scoreOn((prompts) => [
    200,
    { choices: prompts.map((prompt, index) => echoed(prompt, index)).reverse() },
  ]);
  expect(scores).toEqual([-4, -8]);
});

test("a token that the server puts before the text shifts nothing", async () => {
  const scores = await scoreOn((prompts) => [
    200,
    { choices: prompts.map((prompt, index) => echoed(prompt, index, ["<|begin_of_text|>"])) },
  ]);
  expect(scores).toEqual([-4, -8]);
});

const OWN_TOKEN_ONLY = { tokens: [" a"], token_logprobs: [-1], text_offset: [0] };

test.each([
  ["has no such route", 404, { error: { message: "Not Found" } }],
  ["refuses echo", 400, { error: { message: "Setting 'echo' is not supported." } }],
  ["ignores echo", 200, { choices: [{ index: 0, text: " a", logprobs: null }] }],
  [
    "scores only its own token",
    200,
    { choices: [0, 1, 2].map((index) => ({ index, logprobs: OWN_TOKEN_ONLY })) },
  ],
])("a server that %s is said to give no likelihoods", async (_name, status, body) => {
  await expect(scoreOn(() => [status, body])).rejects.toThrow(/"lab" gives no likelihoods/);
});

test("an unknown model is not mistaken for a lack of likelihoods", async () => {
  const error = { message: "The model m does not exist." };
  await expect(scoreOn(() => [404, { error }])).rejects.toThrow(/does not exist/);
});
