import { expect } from "vitest";
import { App, kill } from "#lib/testing/app.ts";
import { copiesRules, producerRows } from "#lib/testing/producer-rows.ts";
import { ITEMS } from "#lib/testing/rows.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { test } from "#lib/testing/with-app.ts";

async function transferCommand(app, endpoint) {
  await app.import("producer.jsonl", producerRows("maker-3B"));
  const [{ runs }] = await app.records("report", "--json");
  const model = ["--model", "scripted", "--endpoint", endpoint.url, "--concurrency", "1"];
  return ["run", ...model, "--strategy", "direct", "--rules-from", runs[0].id, "--json"];
}

test("a gain that is all leak shows as such, after a kill and through an archive", async ({
  app,
}) => {
  const endpoint = await scriptedEndpoint();
  endpoint.replyTo = copiesRules;
  endpoint.repliesLeft = 7;
  const command = await transferCommand(app, endpoint);
  const first = app.spawn(...command);
  await expect.poll(() => endpoint.requests.length, { timeout: 90_000 }).toBe(8);
  await kill(first);
  endpoint.repliesLeft = Number.POSITIVE_INFINITY;
  const [results] = await app.records(...command);

  const [producer] = results.producers;
  expect(producer).toMatchObject({ parameters: 3e9, withoutRules: 1, leaks: { hits: 1, n: 3 } });
  const gains = Object.fromEntries(producer.gains.map((gain) => [gain.control, gain]));
  expect(gains.none.scopes).toMatchObject({
    ruled: { value: 1 / 3, n: 3, stories: 2 },
    clean: { value: 0, n: 2 },
    leaking: { value: 1, n: 1 },
    all: { value: 1 / 4, n: 4 },
  });
  expect(gains.masked).toMatchObject({ unchanged: 1, scopes: { ruled: { value: 1 / 3 } } });
  // Of 20 prompts, four repeat another. One more was lost to the kill.
  expect(endpoint.requests).toHaveLength(17);

  const records = await app.records("export");
  const arm = (kind) => {
    const { run } = results.arms.find((candidate) => candidate.kind === kind);
    return records.filter((record) => record.run.id === run);
  };
  const prompts = (kind) => arm(kind).map(({ calls }) => calls[0].messages.at(-1).content);
  const withoutRules = (prompt) => prompt.replace(/\n\nRules that may help:(\n.+)+/, "");
  for (const { kind } of results.arms) {
    expect(prompts(kind).map(withoutRules)).toEqual(prompts("none"));
    expect(arm(kind).map(({ story }) => story)).toEqual(producerRows("").map(({ story }) => story));
  }
  for (const twin of prompts("other").slice(0, 2)) expect(twin).toContain("If someone misses");
  for (const twin of prompts("masked").slice(0, 2)) expect(twin).toContain("in the [hidden].");

  const restored = new App();
  try {
    await restored.import("all.jsonl", (await app.cli("export", "--format", "archive")).stdout);
    const [{ transfers }] = await restored.records("report", results.id, "--json");
    expect(transfers).toEqual([results]);
  } finally {
    await restored.dispose();
  }
});

test("an experiment that cannot work is refused before any model is asked", async ({ app }) => {
  const endpoint = await scriptedEndpoint();
  const command = await transferCommand(app, endpoint);
  const refusal = async (...more) => (await app.cli(...command, ...more)).stderr;
  expect(await refusal("--rules-from", "nothing")).toMatch(/no run or rule set "nothing"/);
  expect(await refusal("--strategy", "rules")).toMatch(/direct or think/);
  expect(await refusal("--dataset", app.file("other.jsonl", ITEMS.slice(1)))).toMatch(
    /answered no question/,
  );
  expect(endpoint.requests).toEqual([]);
});
