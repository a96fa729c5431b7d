import {
  createReadStream,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import type { ServerResponse } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { openModel } from "#lib/models/open-model.ts";
import type { Progress } from "#lib/schema/progress.ts";
import { serveOnLoopback } from "#lib/testing/loopback-server.ts";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { locateOnHub } from "./hub-cache.ts";

const MODEL = "lab/tiny";
const [FIRST, SECOND] = ["a".repeat(40), "b".repeat(40)];
const SETTINGS = ["config.json", "tokenizer.json", "tokenizer_config.json"];
const Q4 = ["onnx/model_q4.onnx", "onnx/model_q4.onnx_data"];
const FILES = [...SETTINGS, ...Q4, "onnx/model.onnx", "onnx/model.onnx_data"];

let cacheDirectory: string;
beforeEach(() => {
  cacheDirectory = mkdtempSync(path.join(tmpdir(), "tomscope-hub-"));
});
afterEach(() => {
  rmSync(cacheDirectory, { recursive: true });
  vi.unstubAllEnvs();
});

async function startHub() {
  const hub = {
    head: FIRST,
    listingStatus: 200,
    downloads: [] as string[],
    tokens: new Set<string | undefined>(),
    size: (file: string): number => file.length,
    send: (file: string, response: ServerResponse): unknown => response.end(file),
  };
  const server = await serveOnLoopback(({ url = "", headers }, response) => {
    hub.tokens.add(headers.authorization);
    const revision = url.match(`^/api/models/${MODEL}/revision/(\\w+)`)?.[1];
    const file = url.match(`^/${MODEL}/resolve/\\w{40}/(.+)`)?.[1];
    if (revision) {
      const siblings = FILES.map((name) => ({ rfilename: name, size: hub.size(name) }));
      response.writeHead(hub.listingStatus);
      response.end(JSON.stringify({ sha: revision === "main" ? hub.head : revision, siblings }));
    } else if (file) {
      hub.downloads.push(file);
      hub.send(file, response);
    } else response.writeHead(404).end();
  });
  vi.stubEnv("HF_ENDPOINT", server.url);
  vi.stubEnv("HF_TOKEN", "hf_test");
  return Object.assign(hub, server);
}

const locate = (options = {}) => locateOnHub(MODEL, undefined, { cacheDirectory, ...options });

it("downloads one precision, once, with the token, counting the bytes", async () => {
  const hub = await startHub();
  const progress: Progress[] = [];
  const located = await locate({ onProgress: (step: Progress) => progress.push(step) });
  await locate();
  expect(located).toMatchObject({ name: MODEL, revision: FIRST, precision: "q4" });
  expect(hub.downloads).toEqual([...SETTINGS, ...Q4]);
  expect([...hub.tokens]).toEqual(["Bearer hf_test"]);
  const total = hub.downloads.join("").length;
  expect(progress.at(0)).toMatchObject({ done: 0, total, unit: "bytes" });
  expect(progress.at(-1)).toMatchObject({
    done: total,
    activity: "Downloading model_q4.onnx_data",
  });
});

it("follows main, keeps to a pinned commit, and does both offline", async () => {
  const hub = await startHub();
  hub.head = SECOND;
  for (const _ of ["online", "offline"]) {
    expect((await locate()).revision).toBe(SECOND);
    expect((await locate({ revision: FIRST })).revision).toBe(FIRST);
    hub.stop();
  }
});

it.each([403, 429, 503])("runs its own copy when the Hub answers %i", async (status) => {
  const hub = await startHub();
  await locate();
  hub.listingStatus = status;
  expect((await locate()).revision).toBe(FIRST);
});

it("does not ask for a newer commit under HF_HUB_OFFLINE", async () => {
  const hub = await startHub();
  await locate();
  hub.head = SECOND;
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  expect((await locate()).revision).toBe(FIRST);
  await expect(locate({ revision: SECOND })).rejects.toThrow("HF_HUB_OFFLINE is set");
});

it("says so when it is offline and has no copy", async () => {
  (await startHub()).stop();
  await expect(locate()).rejects.toMatchObject({ code: "unreachable" });
});

it("says what to check when the id is unknown", async () => {
  await startHub();
  const attempt = locateOnHub("lab/typo", undefined, { cacheDirectory });
  await expect(attempt).rejects.toThrow(/no lab\/typo .* Check the id/);
});

it("says what a gated model needs, and that a busy Hub is no fault of the network", async () => {
  const hub = await startHub();
  hub.send = (_, response) => response.writeHead(403, { "x-error-code": "GatedRepo" }).end();
  await expect(locate()).rejects.toThrow(/is gated\. Accept its terms .* HF_TOKEN/);
  hub.send = (_, response) => response.writeHead(429).end();
  await expect(locate()).rejects.toThrow("(HTTP 429). Try again later.");
});

it("blames the cache folder, not the network, when it cannot be written", async () => {
  await startHub();
  writeFileSync(path.join(cacheDirectory, "models"), "in the way");
  await expect(locate()).rejects.toThrow(/could not be saved .* TOMSCOPE_CACHE/);
});

it("goes on from where a connection broke", async () => {
  const hub = await startHub();
  hub.send = (file, response) => {
    const start = Number(response.req.headers.range?.match(/\d+/)?.[0] ?? 0);
    response.writeHead(start > 0 ? 206 : 200, { "content-length": file.length - start });
    if (start + 10 >= file.length) return response.end(file.slice(start));
    response.write(file.slice(start, start + 10), () => setTimeout(() => response.destroy(), 20));
  };
  const { folder } = await locate();
  for (const file of Q4) expect(readFileSync(path.join(folder, file), "utf8")).toBe(file);
});

it("removes what a killed download left, but not what another is writing", async () => {
  await startHub();
  const folder = path.join(cacheDirectory, "models", "lab--tiny", FIRST);
  mkdirSync(folder, { recursive: true });
  for (const name of ["dead", "live"]) writeFileSync(`${folder}/config.json.${name}.part`, "{");
  utimesSync(`${folder}/config.json.dead.part`, 0, 0);
  await locate();
  const parts = readdirSync(folder).filter((name) => name.endsWith(".part"));
  expect(parts).toEqual(["config.json.live.part"]);
});

it("keeps nothing of a file that was cut short or cancelled, and fetches it again", async () => {
  const hub = await startHub();
  const { send } = hub;
  hub.send = (_, response) => response.end("{");
  await expect(locate()).rejects.toThrow("1 of 11 bytes");
  hub.send = (_, response) => response.write("{");
  await expect(locate({ signal: AbortSignal.timeout(300) })).rejects.toThrow("Cancelled");
  hub.send = send;
  const { folder } = await locate();
  expect(readdirSync(folder).sort()).toEqual([...SETTINGS, "onnx"].sort());
  expect(statSync(path.join(folder, "config.json")).size).toBe(11);
});

it.skipIf(!hasTestModel)("opens real weights by their id", async () => {
  const hub = await startHub();
  hub.size = (file) => statSync(path.join(TEST_MODEL, file)).size;
  hub.send = (file, response) => createReadStream(path.join(TEST_MODEL, file)).pipe(response);
  const model = await openModel(
    { model: MODEL, device: "cpu" },
    { endpoint: null, cacheDirectory },
  );
  await model.close();
  expect(model.facts).toMatchObject({ model: MODEL, revision: FIRST, precision: "q4" });
});
