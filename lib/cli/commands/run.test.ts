import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { openStore } from "#lib/server/store/store.ts";
import { kill } from "#lib/testing/app.ts";
import { ITEMS, runRows } from "#lib/testing/rows.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { test } from "#lib/testing/with-app.ts";

const PATIENTLY = { timeout: 90_000, interval: 10 };

test("a killed run is resumed by the same command, with no trace lost or doubled", async ({
  app,
}) => {
  const endpoint = await scriptedEndpoint();
  endpoint.repliesLeft = 5;
  app.env.MY_KEY = "sk-very-secret";
  const command = [
    ...["run", "--model", "scripted", "--strategy", "direct", "--samples", "4", "--json"],
    ...["--dataset", app.file("items.jsonl", ITEMS), "--concurrency", "1"],
    ...["--endpoint", endpoint.url, "--key-env", "MY_KEY"],
  ];
  const first = app.spawn(...command);
  await expect.poll(() => endpoint.requests.length, PATIENTLY).toBe(6);
  expect((await app.cli(...command)).stderr).toMatch(/already making this run/);
  await kill(first);

  endpoint.repliesLeft = Number.POSITIVE_INFINITY;
  const [run] = await app.records(...command, "--timeout", "300");
  expect(run.settings.facts.revision).toBe("scripted-2026-01");
  const records = await app.records("export");
  expect(records.map(({ id }) => id)).toEqual(
    Array.from({ length: 12 }, (_, index) => `${run.id}-${index + 1}`),
  );
  expect(new Set(records.map(({ calls }) => calls[0].seed)).size).toBe(12);
  expect(run.summary.accuracy).toMatchObject({ hits: 4, n: 12 });
  expect(endpoint.requests).toHaveLength(13);

  expect(endpoint.requests[0].authorization).toBe("Bearer sk-very-secret");
  const stored = readdirSync(app.data).filter((name) => name.startsWith("tomscope.db"));
  for (const name of stored) {
    expect(readFileSync(path.join(app.data, name), "latin1")).not.toContain("sk-very-secret");
  }
});

function runOn(endpoint, dataset) {
  const model = ["--model", "scripted", "--endpoint", endpoint.url];
  return ["run", ...model, "--strategy", "direct", "--dataset", dataset, "--json"];
}

test("a refused item is stored with no answer, unless all are refused", async ({ app }) => {
  const endpoint = await scriptedEndpoint();
  const command = runOn(endpoint, app.file("items.jsonl", ITEMS));
  endpoint.refuses = /./;
  expect((await app.cli(...command)).stderr).toMatch(/Item 1: .*content filter/);
  expect(await app.records("export")).toEqual([]);

  endpoint.refuses = /Nadia look/;
  await app.records(...command);
  expect(await app.records("export")).toMatchObject([
    { outcome: "no-answer", output: "", metadata: { refusal: expect.stringContaining("filter") } },
    { outcome: "right" },
    { outcome: "wrong" },
  ]);
});

test("a run on a file follows that file's order and columns, not an earlier file's", async ({
  app,
}) => {
  await app.import("old.jsonl", runRows("tracker"));
  const rows = runRows("guesser")
    .reverse()
    .map((row) => ({ ...row, wave: "new" }));
  const command = runOn(await scriptedEndpoint(), app.file("new.jsonl", rows));
  const [run] = await app.records(...command, "--limit", "1");
  expect(await app.records("export", "--run", run.id)).toMatchObject([
    { question: ITEMS[2].question, metadata: { wave: "new" } },
  ]);
});

test("a model that cannot be loaded gets one line, and leaves no run", async ({ app }) => {
  const dataset = app.file("items.jsonl", ITEMS);
  const { code, stderr } = await app.cli(
    ...["run", "--model", app.folder, "--strategy", "think", "--dataset", dataset],
  );
  expect(code).toBe(1);
  expect(stderr).toMatch(/^tomscope: .*\n$/m);
  expect(await openStore(app.data).read.run.count()).toBe(0);
});

test.skipIf(!hasTestModel)(
  "a real model's run records how to repeat it, and repeats exactly across a kill",
  async ({ app }) => {
    const command = [
      ...["run", "--model", TEST_MODEL, "--strategy", "think", "--device", "cpu", "--json"],
      ...["--dataset", app.file("items.jsonl", ITEMS), "--max-tokens", "16"],
      ...["--temperature", "0.8", "--seed", "7"],
    ];
    const [whole] = await app.records(...command);
    expect(whole.settings).toMatchObject({
      seed: 7,
      sampling: { temperature: 0.8, maxTokens: 16 },
      facts: {
        model: "HuggingFaceTB/SmolLM2-135M-Instruct",
        revision: expect.stringMatching(/^[0-9a-f]{40}$/),
        precision: "q4",
        device: "cpu",
      },
    });

    const { read } = openStore(app.data);
    const interrupted = app.spawn(...command, "--name", "again");
    await expect.poll(() => read.trace.count(), PATIENTLY).toBeGreaterThan(3);
    await kill(interrupted);
    const [resumed] = await app.records(...command, "--name", "again");

    const callsOf = async ({ id }) =>
      (await app.records("export", "--run", id)).map((r) => r.calls);
    const calls = await callsOf(whole);
    // The words sampled differ between CPUs, whose kernels round differently.
    const outputs = calls.map(([call]) => call.output.trim());
    expect(outputs).not.toContain("");
    expect(new Set(outputs).size).toBeGreaterThan(1);
    expect(calls[0][0].messages.at(-1).content).toContain(ITEMS[0].question);
    expect(await callsOf(resumed)).toEqual(calls);
    expect((await app.cli("export", "--format", "archive")).stdout).not.toContain(TEST_MODEL);
  },
);
