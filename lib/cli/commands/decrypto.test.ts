import { expect, vi } from "vitest";
import { benchmarkFixture } from "#lib/formats/testing/files.ts";
import { kill } from "#lib/testing/app.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { hasSharedData, sharedPath } from "#lib/testing/shared-data.ts";
import { hasTestEmbedder, TEST_EMBEDDER } from "#lib/testing/test-model.ts";
import { test } from "#lib/testing/with-app.ts";

const CHANCE = 1 / 24;

async function ratesOf(app, ...args: string[]) {
  const [{ decrypto }] = await app.records("decrypto", "--json", ...args);
  return Object.fromEntries(decrypto.map(({ name, rate }) => [name, rate]));
}

const baseline = (app, ...args: string[]) =>
  ratesOf(app, "--embedding-model", TEST_EMBEDDER, ...args);

test.skipIf(!hasTestEmbedder)(
  "the baseline decodes plain hints, and takes no test",
  async ({ app }) => {
    const rates = await baseline(
      app,
      "--hints",
      app.file("a.json", benchmarkFixture("decrypto.json")),
    );
    expect(Object.keys(rates)).toEqual(["decoded", "intercepted"]);
    expect(rates.decoded).toMatchObject({ hits: 3, n: 3 });
  },
);

test.skipIf(!hasTestEmbedder || !hasSharedData)(
  "the baseline decodes people's recorded hints well above chance",
  async ({ app }) => {
    const games = sharedPath("data", "decrypto", "decrypto_human_data.json");
    const { decoded } = await baseline(app, "--hints", games);
    expect(decoded.n).toBe(36);
    expect(decoded.interval.low).toBeGreaterThan(4 * CHANCE);
  },
);

test("a killed match goes on from its next move", async ({ app }) => {
  const endpoint = await scriptedEndpoint();
  endpoint.replyTo = (prompt) =>
    `<answer>${prompt.includes("three hints") ? "qq, xx, zz" : "1-2-3"}</answer>`;
  endpoint.repliesLeft = 3;
  const args = ["--model", "m", "--endpoint", endpoint.url, "--games", "2", "--no-tests"];
  const first = app.spawn("decrypto", ...args);
  await vi.waitUntil(() => endpoint.requests.length === 4, { timeout: 60_000 });
  await kill(first);
  endpoint.repliesLeft = Number.POSITIVE_INFINITY;
  await ratesOf(app, ...args);

  const records = await app.records("export");
  expect(new Set(records.map(({ run }) => run.id)).size).toBe(1);
  const moves = records.map(({ metadata }) => `${metadata.linked} ${metadata.decrypto_task}`);
  expect(new Set(moves).size).toBe(records.length);
  expect(moves.at(-1)).toMatch(/^game 2/);
  expect(endpoint.requests.length).toBeLessThanOrEqual(records.length + 2);
});

test("another run on a match's positions gets none of its players' tests", async ({ app }) => {
  const endpoint = await scriptedEndpoint();
  endpoint.replyTo = (prompt) =>
    `<answer>${prompt.includes("three hints") ? "qq, xx, zz" : "1-2-3"}</answer>`;
  const model = ["--model", "m", "--endpoint", endpoint.url, "--json"];
  const [match] = await app.records("decrypto", ...model, "--games", "1");
  const [run] = await app.records("run", ...model, "--strategy", "direct", "--dataset", match.run);
  const { stdout } = await app.cli("report", run.id);
  expect(stdout).toContain("Decoded");
  expect(stdout).not.toMatch(/Hints within|Perspective taking/);
});
