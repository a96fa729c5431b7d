import { expect } from "vitest";
import { openStore } from "#lib/server/store/store.ts";
import { ITEMS, manyRows, runRows } from "#lib/testing/rows.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { Caller } from "#lib/testing/signed-in.ts";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { test } from "#lib/testing/with-app.ts";

const PATIENTLY = { timeout: 60_000 };

async function serveWithEndpoint(app) {
  const endpoint = await scriptedEndpoint();
  await app.serve();
  await app.source.workbench.putEndpoint({ name: "mock", url: endpoint.url });
  return endpoint;
}

/** A run of 9 traces that has stored 4 and waits for the next. */
async function startStalledRun(app) {
  const { datasets } = await app.import("items.jsonl", ITEMS);
  const endpoint = await serveWithEndpoint(app);
  endpoint.repliesLeft = 4;
  const { job } = await app.source.workbench.startRun({
    model: "scripted",
    endpoint: "mock",
    strategy: "direct",
    dataset: datasets[0].id,
    samples: 3,
    concurrency: 1,
  });
  const run = async () => (await app.source.listRuns())[0];
  await expect.poll(run, PATIENTLY).toMatchObject({
    summary: { traces: 4 },
    job: { status: "running", progress: { done: 4, total: 9 } },
  });
  endpoint.repliesLeft = Number.POSITIVE_INFINITY;
  return { endpoint, job, run };
}

test("a server that was killed takes its run up where it was", async ({ app }) => {
  const { endpoint, run } = await startStalledRun(app);
  await app.killServer();
  await app.serve();
  await expect.poll(run, PATIENTLY).toMatchObject({ job: null, summary: { traces: 9 } });
  expect(await app.records("export")).toHaveLength(9);
  expect(endpoint.requests).toHaveLength(10);
});

test("a run can be stopped mid-request, and resumed", async ({ app }) => {
  const { job, run } = await startStalledRun(app);
  await app.source.workbench.stopJob(job.id);
  await expect.poll(run, PATIENTLY).toMatchObject({ job: { status: "stopped" } });
  await app.source.workbench.resumeJob(job.id);
  await expect.poll(run, PATIENTLY).toMatchObject({ job: null, summary: { traces: 9 } });
});

test("a run stops rather than mix in the answers of other weights behind the same name", async ({
  app,
}) => {
  const { endpoint, run } = await startStalledRun(app);
  endpoint.serves = "other-weights";
  endpoint.release();
  await expect.poll(run, PATIENTLY).toMatchObject({
    summary: { traces: 4 },
    settings: { facts: { revision: "scripted-2026-01" } },
    job: { status: "failed", error: { message: expect.stringContaining("model has changed") } },
  });
});

test("a resumed run uses its endpoint as it now is, and only the owner sees why it failed", async ({
  app,
}) => {
  const { datasets } = await app.import("items.jsonl", ITEMS);
  const { url } = await serveWithEndpoint(app);
  const { putEndpoint, startRun, resumeJob } = app.source.workbench;
  await putEndpoint({ name: "mock", url, keyVariable: "MISSPELT_KEY" });
  const request = { model: "scripted", endpoint: "mock", strategy: "direct" };
  const { job } = await startRun({ ...request, dataset: datasets[0].id });
  const runs = async () => JSON.stringify(await app.source.listRuns());
  await expect.poll(runs, PATIENTLY).toContain("MISSPELT_KEY");

  const viewer = await new Caller(app).token({ name: "reader", role: "viewer" });
  const shown = await viewer.source.listRuns();
  expect(shown).toMatchObject([{ job: { status: "failed" } }]);
  expect(JSON.stringify(shown)).not.toContain("MISSPELT_KEY");

  await putEndpoint({ name: "mock", url });
  await resumeJob(job.id);
  await expect.poll(() => app.source.listRuns(), PATIENTLY).toMatchObject([{ job: null }]);
});

test("an import that is stopped while it writes leaves nothing", async ({ app }) => {
  await app.serve();
  const { stopJob, getJob } = app.source.workbench;
  const lines = manyRows(50_000).map((row) => `${JSON.stringify(row)}\n`);
  const sent = { method: "POST", body: lines.join("") };
  const { id } = await (await fetch(`${app.url}/api/v1/imports?name=many.jsonl`, sent)).json();
  const { read } = openStore(app.data);
  await expect.poll(() => read.trace.count(), PATIENTLY).toBeGreaterThan(0);
  expect(await app.source.listRuns()).toEqual([]);

  await stopJob(id);
  await expect.poll(() => getJob(id), PATIENTLY).toMatchObject({ status: "stopped" });
  expect(await read.story.count()).toBe(0);
});

test("traces that an older checker read are checked again, and keep their labels", async ({
  app,
}) => {
  const { runs } = await app.import("a.jsonl", runRows("tracker"));
  await app.serve();
  await app.source.workbench.putLabel(`${runs[0].id}-1`, { label: "genuine" });
  const [expected] = await app.source.listRuns();
  await app.killServer();

  await openStore(app.data).write(async (tx) => {
    await tx.trace.updateMany({ data: { outcome: "wrong" } });
    await tx.run.updateMany({ data: { checkerVersion: 0, summaryJson: "{}" } });
  });
  await app.serve();
  await expect.poll(() => app.source.listRuns(), PATIENTLY).toEqual([expected]);
  const right = await app.source.getFacets({ q: "", facets: { outcome: ["right"] } });
  expect(right.total).toBe(3);
});

test("leaving a question stops its model", async ({ app }) => {
  const endpoint = await serveWithEndpoint(app);
  endpoint.repliesLeft = 0;
  const leave = new AbortController();
  const question = { ...ITEMS[0], model: "scripted", endpoint: "mock", strategy: "direct" };
  const events = app.source.workbench.ask(question, leave.signal)[Symbol.asyncIterator]();
  await events.next();
  await expect.poll(() => endpoint.requests.length, PATIENTLY).toBe(1);
  leave.abort();
  await expect.poll(() => endpoint.hangUps, PATIENTLY).toBe(1);
});

test.skipIf(!hasTestModel)(
  "a question streams a real model's tokens, then its record",
  async ({ app }) => {
    await app.serve();
    const question = { ...ITEMS[0], model: TEST_MODEL, strategy: "rules", maxTokens: 12 };
    const events = [];
    for await (const event of app.source.workbench.ask(question, new AbortController().signal)) {
      events.push(event);
    }
    const tokens = events.filter(({ event }) => event === "token").map(({ data }) => data.text);
    expect(tokens.length).toBeGreaterThan(5);
    expect(events.find(({ event }) => event === "model").data.device).toMatch(/cpu|webgpu/);
    expect(events.at(-1)).toMatchObject({ event: "record", data: { output: tokens.join("") } });
  },
);
