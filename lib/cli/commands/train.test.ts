import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import type { Workbench } from "#lib/client/source.ts";
import type { MethodResults } from "#lib/schema/training/method-comparison.ts";
import type { Training } from "#lib/schema/training/training.ts";
import { trainerPython } from "#lib/server/python/run-module.ts";
import { App } from "#lib/testing/app.ts";
import { saveRandomModel } from "#lib/testing/random-model.ts";
import { hasTestModel } from "#lib/testing/test-model.ts";

const SLOW = { timeout: 400_000 };
const POLLING = { timeout: 200_000, interval: 200 };

function flags(options: object) {
  return Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
}

describe.skipIf(!hasTestModel)("training with TRL", SLOW, () => {
  const app = new App();
  app.env = { OMP_NUM_THREADS: "1" };
  const small = path.join(app.folder, "small");
  let server: Workbench;
  let comparison: MethodResults;
  let warmStart: Training;

  const compare = () =>
    app.records(
      ...["compare-methods", "--json", "--cpu", "--arms", "sft"],
      ...flags({ model: small, stories: 60, "lora-rank": 0, "max-tokens": 8, "test-items": 12 }),
      ...flags({ "sft-steps": 40, "sft-batch": 2, "sft-learning-rate": 0.01 }),
    );

  beforeAll(async () => {
    await saveRandomModel(small, "teachable");
    [comparison] = await compare();
    warmStart = comparison.trained[0].training;
    await app.serve();
    server = app.source.workbench;
  }, SLOW.timeout);
  afterAll(() => app.dispose());

  test("the trainer's own tests pass", async () => {
    const { python, env } = await trainerPython({ vllm: false });
    const args = ["-m", "unittest", "discover", "lib/trainer/tests"];
    const onCpu = { ...process.env, ...env, ...app.env, CUDA_VISIBLE_DEVICES: "-1" };
    const { stderr } = await promisify(execFile)(python, args, { env: onCpu });
    expect(stderr).toMatch(/Ran [1-9]\d* tests.*OK/s);
  });

  test("SFT teaches a random model the form, and the same comparison again does nothing", async () => {
    expect(comparison.trained[0].validation.rise.value).toBeGreaterThan(0);
    expect(comparison.results).toMatchObject([
      { isGenerated: true, arms: [{ arm: "sft", format: { n: 12 } }] },
    ]);
    expect(comparison.results[0].arms[0].format.hits).toBeGreaterThan(0);
    expect(JSON.stringify(comparison)).not.toContain(app.folder);
    expect(await compare()).toEqual([comparison]);
  });

  test("two processes on another machine train real weights, and store each rollout once", async () => {
    const elsewhere = new App();
    onTestFinished(() => elsewhere.dispose());
    elsewhere.env = app.env;
    const [training] = await elsewhere.records(
      ...["train", "--json", "--cpu", "--url", app.url, "--processes", "2"],
      ...flags({ model: "HuggingFaceTB/SmolLM2-135M-Instruct", dataset: warmStart.dataset.id }),
      ...flags({
        method: "grpo",
        strategy: "direct",
        prompt: "brief",
        steps: 2,
        batch: 1,
        group: 4,
      }),
      ...flags({ "max-tokens": 6, "validation-items": 3 }),
    );
    expect(training).toMatchObject({ isFinished: true, isElsewhere: true, step: 2 });

    const rollouts = await app.records("export", "--run", training.id);
    const groups = ["1-1", "2-1"].map((name) =>
      rollouts.filter(({ metadata }) => metadata.group === name),
    );
    expect([rollouts, ...groups].map(({ length }) => length)).toEqual([8, 4, 4]);
    for (const group of groups) {
      expect(new Set(group.map(({ story, question }) => story + question)).size).toBe(1);
      // Had one process's rollouts been stored twice, or had both drawn alike, these would be equal.
      const outputs = group.map(({ output }) => output);
      expect(outputs.slice(0, 2)).not.toEqual(outputs.slice(2));
    }
    const { validations } = await server.getCurves(training.id);
    expect(validations.map(({ step, traces }) => [step, traces])).toEqual([
      [0, 3],
      [2, 3],
    ]);
  });

  test("GRPO is killed, resumed by the server, exported, and then picked and run", async () => {
    const steps = 16;
    const child = app.spawn(
      ...["train", "--cpu", "--method", "grpo", "--strategy", "direct"],
      ...flags({ model: warmStart.id, dataset: warmStart.dataset.id, steps, group: 4 }),
      ...flags({ "max-tokens": 8, "validation-items": 4, "learning-rate": 0.0003 }),
    );
    const [notice] = await once(child.stderr, "data");
    const id = /Training (\w+)/.exec(String(notice))?.[1];
    const state = () => server.getTraining(id).catch(() => ({ step: 0 }));
    await expect.poll(async () => (await state()).step, POLLING).toBeGreaterThan(6);
    child.kill("SIGKILL");
    await expect.poll(async () => (await state()).job?.status, POLLING).toBe("stopped");
    await server.resumeJob(id);
    await expect.poll(async () => (await state()).job, POLLING).toBeNull();

    const { rollouts } = await server.getCurves(id);
    expect(rollouts.map(({ step, traces }) => [step, traces])).toEqual(
      Array.from({ length: steps }, (_, index) => [index + 1, 8]),
    );
    expect(rollouts.some(({ flatGroups }) => flatGroups < 2)).toBe(true);
    const traces = await app.records("export", "--run", id);
    expect(new Set(traces.map(({ story, question }) => story + question)).size).toBe(2 * steps);

    const exported = await app.cli("export-model", id, "--precision", "fp32", "--questions", "5");
    expect(exported.stdout).toMatch(/PyTorch's answer on 5 of 5 .* whole output on 5/);
    const [{ model }] = (await server.getModels()).suggestions;
    const record = JSON.parse(readFileSync(path.join(model, "tomscope-export.json"), "utf8"));
    expect(record.trained).toMatchObject({ training: id, step: steps, prompt: "brief" });
    const [run] = await app.records(
      ...["run", "--json", "--strategy", "direct", "--device", "cpu"],
      ...flags({ model, dataset: warmStart.dataset.id, limit: 1, "max-tokens": 8 }),
    );
    const [{ calls }] = await app.records("export", "--run", run.id);
    expect(run.settings.facts.trained).toEqual(record.trained);
    expect(calls[0].messages[0]).toEqual(traces[0].calls[0].messages[0]);
    expect(calls[0].messages).toHaveLength(2);
  });
});
