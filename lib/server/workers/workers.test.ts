import { once } from "node:events";
import { describe, expect, onTestFinished, vi } from "vitest";
import { type App, kill } from "#lib/testing/app.ts";
import { reasoningEndpoint, sallyItem } from "#lib/testing/reasoning-endpoint.ts";
import { freePort, hasRedis, startRedis } from "#lib/testing/redis.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { serveWithSignIn, WITH_SIGN_IN } from "#lib/testing/signed-in.ts";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { test } from "#lib/testing/with-app.ts";

const PATIENTLY = { timeout: 90_000, interval: 50 };

/** An app that everybody signs in to, with a Redis, and a way to start workers for it. */
async function serveForWorkers(app: App) {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  app.env = { REDIS_URL: redis.url };
  const owner = await serveWithSignIn(app);
  app.env.TOMSCOPE_TOKEN = (
    await owner.workbench.createToken({ name: "Rack", role: "worker" })
  ).token;

  async function startWorker() {
    const child = app.spawn("worker", "--url", app.url);
    const worker = { child, said: "" };
    child.stderr.on("data", (text) => {
      worker.said += text;
    });
    await vi.waitUntil(() => worker.said.includes("Ready"), PATIENTLY);
    return worker;
  }
  return { redis, owner, startWorker };
}

const numbered = (count: number) =>
  Array.from({ length: count }, (_, item) => ({ story: `Story ${item}.`, question: "Which?" }));

async function countingEndpoint() {
  const endpoint = await scriptedEndpoint();
  endpoint.replyTo = (prompt) => `<answer>${/Story \d+/.exec(prompt)}</answer>`;
  return endpoint;
}

function runOf(app: App, url: string, items: object[], strategy = "direct"): string[] {
  const dataset = ["--dataset", app.file("items.jsonl", items)];
  return ["run", "--json", "--model", "m", "--endpoint", url, "--strategy", strategy, ...dataset];
}

async function expectOneTraceEach(app: App, count: number) {
  const outputs = (await app.records("export")).map(({ story, output }) => [story, output]);
  expect(outputs).toEqual(
    numbered(count).map(({ story }) => [story, `<answer>${story.slice(0, -1)}</answer>`]),
  );
}

describe.each(["here", "on workers"])("a model that runs %s", (place) => {
  const either = test.skipIf(place !== "here" && !hasRedis);

  async function prepare(app: App) {
    if (place === "here") return null;
    return (await serveForWorkers(app)).startWorker();
  }

  either("answers every item in order, and notes one that is refused", async ({ app }) => {
    const worker = await prepare(app);
    const endpoint = await countingEndpoint();
    endpoint.refuses = /Story 20\./;
    const [run] = await app.records(...runOf(app, endpoint.url, numbered(40)));
    const records = await app.records("export");
    expect(records.map(({ modelAnswer }) => modelAnswer)).toEqual(
      numbered(40).map((_, item) => (item === 20 ? null : `Story ${item}`)),
    );
    expect(records[20].metadata.refusal).toContain("content filter");
    expect(records[39].calls[0].messages.at(-1).content).toContain("Story 39.");
    expect(run.settings.facts.revision).toBe("scripted-2026-01");
    expect(endpoint.requests).toHaveLength(40);
    if (worker) expect(worker.said).toContain("answered 16 requests.");
  });

  either("is probed on changed stories and changed reasoning", async ({ app }) => {
    await prepare(app);
    const endpoint = await reasoningEndpoint();
    onTestFinished(endpoint.stop);
    const items = ["kitchen", "attic"].map(sallyItem);
    const [run] = await app.records(...runOf(app, endpoint.url, items, "think"));
    const [{ story, reasoning }] = await app.records("probe", run.id, "--json");
    expect((await app.records("export", "--run", story.run.id)).length).toBeGreaterThan(
      items.length,
    );
    expect(JSON.stringify(reasoning)).toContain(`${run.id}-2`);
  });

  either.skipIf(!hasTestModel)(
    "is the same model, and gives text and likelihoods",
    async ({ app }) => {
      await prepare(app);
      const dataset = app.file("items.jsonl", [sallyItem("hall")]);
      const model = ["--model", TEST_MODEL, "--max-tokens", "12", "--dataset", dataset];
      const [run] = await app.records("run", "--json", "--strategy", "bayes", ...model);
      const [{ calls, posterior }] = await app.records("export");
      expect(run.settings.facts).toMatchObject({ precision: "q4", device: "cpu" });
      expect(calls[0]).toMatchObject({
        prefill: "<candidates>",
        output: expect.stringMatching(/\w/),
      });
      expect(posterior.sentences).toHaveLength(4);
      expect(posterior.sentences[0].perceived).not.toBe(0.5);
    },
  );

  either("fails with the reason if it cannot be loaded", async ({ app }) => {
    await prepare(app);
    const dataset = ["--dataset", app.file("items.jsonl", numbered(1))];
    const { code, stderr } = await app.cli(
      "run",
      "--model",
      app.folder,
      "--strategy",
      "direct",
      ...dataset,
    );
    expect([code, stderr]).toEqual([1, expect.stringContaining("holds no ONNX language model")]);
  });
});

describe.skipIf(!hasRedis)("workers", () => {
  test("of three, one killed mid-chunk and Redis restarted, leave one trace for each item", async ({
    app,
  }) => {
    const { redis, startWorker } = await serveForWorkers(app);
    const [doomed, ...others] = await Promise.all([startWorker(), startWorker(), startWorker()]);
    const endpoint = await countingEndpoint();
    endpoint.repliesLeft = 50;
    const running = app.records(...runOf(app, endpoint.url, numbered(300)));

    // Each worker has its four requests open, so each is in the middle of a chunk.
    await vi.waitUntil(() => endpoint.requests.length === 50 + 3 * 4, PATIENTLY);
    await kill(doomed.child);
    await redis.stop();
    endpoint.release();
    await redis.start();
    await running;

    await expectOneTraceEach(app, 300);
    expect(endpoint.requests.length).toBeGreaterThan(300);
    for (const { said } of others) expect(said).toContain("answered");
  });

  test("take over a dead one's chunks while Redis stays up", async ({ app }) => {
    const { startWorker } = await serveForWorkers(app);
    const doomed = await startWorker();
    const endpoint = await countingEndpoint();
    endpoint.repliesLeft = 2;
    const running = app.records(...runOf(app, endpoint.url, numbered(10)));
    await vi.waitUntil(() => endpoint.requests.length === 2 + 4, PATIENTLY);
    await kill(doomed.child);
    endpoint.release();
    await startWorker();
    await running;
    await expectOneTraceEach(app, 10);
  });

  test("are waited for by the app's run, which says so and can be stopped and resumed", async ({
    app,
  }) => {
    const { owner, startWorker } = await serveForWorkers(app);
    const { workbench } = owner;
    const endpoint = await countingEndpoint();
    await workbench.putEndpoint({ name: "lab", url: endpoint.url });
    const dataset = (await app.import("items.jsonl", numbered(5))).datasets[0].id;
    const { job } = await workbench.startRun({
      model: "m",
      endpoint: "lab",
      strategy: "direct",
      dataset,
    });
    const until = (state: object) =>
      vi.waitFor(
        async () => expect(await workbench.getJob(job.id)).toMatchObject(state),
        PATIENTLY,
      );

    await until({ progress: { activity: "Waiting for a worker" } });
    await workbench.stopJob(job.id);
    await until({ status: "stopped" });
    await startWorker();
    await workbench.resumeJob(job.id);
    await until({ status: "done" });
    await expectOneTraceEach(app, 5);
  });

  test("drop the requests of a run that is stopped", async ({ app }) => {
    await (await serveForWorkers(app)).startWorker();
    const endpoint = await countingEndpoint();
    endpoint.repliesLeft = 0;
    const running = app.spawn(...runOf(app, endpoint.url, numbered(40)));
    await vi.waitUntil(() => endpoint.requests.length === 4, PATIENTLY);
    running.kill("SIGINT");
    await vi.waitUntil(() => endpoint.hangUps >= 4, PATIENTLY);
    expect(await app.records("export")).toEqual([]);
  });

  test("end when their token is revoked, and leave the work to the others", async ({ app }) => {
    const { owner, startWorker } = await serveForWorkers(app);
    const revoked = await startWorker();
    await owner.workbench.revokeToken((await owner.workbench.listTokens())[0].id);
    const running = app.records(...runOf(app, (await countingEndpoint()).url, numbered(20)));
    expect(await once(revoked.child, "exit")).toEqual([1, null]);
    const { token } = await owner.workbench.createToken({ name: "New", role: "worker" });
    app.env.TOMSCOPE_TOKEN = token;
    await startWorker();
    await running;
    await expectOneTraceEach(app, 20);
  });

  test("wait out an app that is away", async ({ app }) => {
    const worker = await (await serveForWorkers(app)).startWorker();
    await app.killServer();
    const running = app.records(...runOf(app, (await countingEndpoint()).url, numbered(5)));
    await vi.waitUntil(() => worker.said.includes("does not answer"), PATIENTLY);
    await app.serve(WITH_SIGN_IN);
    await running;
    await expectOneTraceEach(app, 5);
  });

  test("name a wrong token or an absent Redis, and never its password", async ({ app }) => {
    await serveForWorkers(app);
    app.env.REDIS_URL = `redis://:hunter2@127.0.0.1:${await freePort()}`;
    const { code, stderr } = await app.cli("worker", "--url", app.url);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/Redis at 127.* cannot be used/)]);
    expect(stderr).not.toContain("hunter2");
    app.env.TOMSCOPE_TOKEN = "wrong";
    expect((await app.cli("worker", "--url", app.url)).stderr).toMatch(/Sign in|access has ended/);
  });
});
