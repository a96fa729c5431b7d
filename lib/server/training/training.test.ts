import { mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import type { Workbench } from "#lib/client/source.ts";
import { ShareRequest } from "#lib/schema/share/share.ts";
import { recheckOutdated } from "#lib/server/checking/recheck.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import { openStore } from "#lib/server/store/store.ts";
import { App } from "#lib/testing/app.ts";
import { ITEMS, runRows } from "#lib/testing/rows.ts";
import {
  claim,
  collapsingTraining,
  generatedDataset,
  SCRIPTED,
} from "#lib/testing/scripted-trainer.ts";

const app = new App();
let server: Workbench;
let dataset: string;

beforeAll(async () => {
  dataset = await generatedDataset(app);
  await app.serve();
  server = app.source.workbench;
});
afterAll(() => app.dispose());

const start = (name: string, request = {}) =>
  server.startTraining({ ...SCRIPTED, dataset, name, ...request });
const tracesOf = (run: string) => app.records("export", "--run", run);

async function changeStore(change) {
  const store = openStore(app.data);
  await store.write(change);
  await store.close();
}

describe("what is refused before anything is trained", () => {
  test("stories whose authors forbid it, also as a copy in another file", async () => {
    const original = (await app.import("original.jsonl", ITEMS)).datasets[0].id;
    await changeStore((tx) =>
      tx.dataset.update({ where: { id: original }, data: { training: "forbidden" } }),
    );
    const copied = ITEMS.map((item) => ({ ...item, question: `${item.question} Be brief.` }));
    const copy = (await app.import("copy.jsonl", copied)).datasets[0].id;

    for (const id of [original, copy]) {
      await expect(start("no", { dataset: id, validation: dataset })).rejects.toThrow(
        /"original", whose authors forbid/,
      );
    }
  });

  test("a story in both training and validation, however it is spaced", async () => {
    const { examples } = (await claim(server, (await start("first")).id)).work;
    const { story, question, answer } = examples[0].item;
    const rows = [{ story: story.replaceAll(". ", ".\n"), question: `So: ${question}`, answer }];
    const validation = (await app.import("overlap.jsonl", rows)).datasets[0].id;

    await expect(start("no", { validation })).rejects.toThrow(/1 story of "overlap" would be both/);
  });

  test("rows that are marked for testing", async () => {
    const rows = ITEMS.map((item) => ({ ...item, split: "test" }));
    const [marked] = (await app.import("marked.jsonl", rows)).datasets;
    await expect(start("no", { dataset: marked.id })).rejects.toThrow(/no row of it says "train"/);
  });

  test.each([
    [{ method: "sft", learnFrom: "gold" }, /Gold answers hold no reasoning/],
    [{ learnFrom: "reference" }, /GRPO learns from rewards/],
    [{ machine: { processes: 3 } }, /8 sequences cannot be shared among 3/],
    [{ dataset: "absent" }, /absent/],
    [{ model: "deadbeef00" }, /no training "deadbeef00"/],
  ])("%j", async (request, message) => {
    await expect(start("no", request)).rejects.toThrow(message);
    expect((await server.listTrainings()).map(({ name }) => name)).not.toContain("no");
  });
});

test("SFT is taught gold answers, reference traces, or a run's right answers", async () => {
  const taught = async (request) => {
    const { id } = await start("taught", { method: "sft", ...request });
    return (await claim(server, id)).work.examples;
  };
  const [gold] = await taught({ strategy: "direct" });
  expect(gold.prefill + gold.completion).toBe(`<answer> ${gold.item.answer}</answer>\n`);
  const [reference] = await taught({ strategy: "rules" });
  expect(reference.completion).toMatch(/^\nIf .*<\/rules>\n<think>\n.*<\/think>\n<answer>/s);

  const rows = runRows("tracker").map((row) => ({
    ...row,
    story: row.story.replaceAll("porch", "attic").replaceAll("shed", "barn"),
  }));
  const { runs, datasets } = await app.import("teacher.jsonl", rows);
  const copied = await taught({
    strategy: "rules",
    dataset: datasets[0].id,
    validation: dataset,
    learnFrom: runs[0].id,
  });
  expect(copied.map(({ completion }) => completion)).toEqual([
    expect.stringContaining("If someone misses a move"),
  ]);
});

test("a step that is sent twice is stored once, and one after the checkpoint is taken anew", async () => {
  const { id } = await start("crash");
  const first = await claim(server, id);
  const event = await first.stepEvent(1);
  await first.report({ event });
  await first.report({ event });
  await first.checkpoint(1);
  await first.step(2, "Lost in the crash.");
  const label = {
    method: "PUT",
    headers: { "content-type": "application/json" },
    body: '{"label": "shortcut"}',
  };
  await fetch(`${app.url}/api/v1/traces/${id}-2-1/label`, label);

  await expect(claim(server, id, 1)).rejects.toThrow(/is being trained/);
  await changeStore((tx) => tx.job.update({ where: { id }, data: { heardAt: new Date(0) } }));
  await expect.poll(async () => (await server.getTraining(id)).job.status).toBe("stopped");
  await expect(claim(server, id, 0)).rejects.toThrow(/checkpoint at step 1 is not on this machine/);
  const second = await claim(server, id, 1);
  await second.step(2);
  await expect(first.step(3)).rejects.toThrow(/taken this training over/);

  const { rollouts } = await server.getCurves(id);
  expect(rollouts.map(({ step, traces }) => [step, traces])).toEqual([
    [1, 8],
    [2, 8],
  ]);
  const lost = (await tracesOf(id)).filter(({ output }) => output.includes("Lost"));
  expect(lost).toMatchObject([{ metadata: { abandoned: true }, labels: [{ label: "shortcut" }] }]);

  await server.stopJob(id);
  expect(await second.report({})).toEqual({ stop: true });
});

test.each(["~/ada/mine", "../ada/mine", "/home/ada/mine", "C:\\Users\\ada\\mine"])(
  "viewers are shown only the name of the folder %s",
  async (model) => {
    const training = await start(undefined, { model });
    expect(training.settings.model).toBe("mine");
    expect(training.name).not.toContain("ada");
  },
);

test("a claim without the checkpoint leaves the training's failure as it was", async () => {
  const { id } = await start("failed");
  const trainer = await claim(server, id);
  await trainer.report({ event: { kind: "checkpoint", step: 2, seconds: 1 } });
  const error = { code: "model-failed", message: "Out of memory." };
  await trainer.report({ ending: { status: "failed", error } });
  await expect(server.claimTraining(id, 0)).rejects.toThrow(/not on this machine/);
  expect((await server.getTraining(id)).job).toMatchObject({ status: "failed", error });
});

test("weights that an earlier training left on a machine do not pass for a new one's", async () => {
  const { id } = await start("deleted and started again");
  await expect(claim(server, id, SCRIPTED.steps)).rejects.toThrow(/from an earlier training/);
  expect(await server.getTraining(id)).toMatchObject({ checkpoint: 0, job: { status: "stopped" } });
});

test("a validation is charted only once it is whole", async () => {
  const { id } = await start("partly");
  const trainer = await claim(server, id);
  const stepsOf = async () => (await server.getCurves(id)).validations.map(({ step }) => step);
  for (const step of [0, 5]) {
    const before = await stepsOf();
    await trainer.validate(step, () => "box", trainer.work.validation.slice(0, 2));
    expect(await stepsOf()).toEqual(before);
    await trainer.validate(step, () => "box", trainer.work.validation.slice(2));
    expect(await stepsOf()).toEqual([...before, step]);
  }
});

describe("between the steps at which a training is summarised", () => {
  const ROLLOUTS = SCRIPTED.batch * SCRIPTED.group;

  test("a copy of it counts every rollout", async () => {
    const { id } = await start("shared early");
    await (await claim(server, id)).step(3);
    const { runs } = await server.previewShare(ShareRequest.parse({ runs: [id] }));
    expect(runs).toMatchObject([{ id, traces: ROLLOUTS }]);
  });

  test("a step that arrives during a summary is in the next one", async () => {
    const { id } = await start("overtaken");
    const trainer = await claim(server, id);
    const store = openStore(app.data);
    onTestFinished(() => store.close());
    const hooks = { signal: new AbortController().signal, onProgress() {} };
    await recheckOutdated(store, hooks);
    await trainer.step(3);

    async function write(change) {
      await trainer.step(5);
      return store.write(change);
    }
    await recheckOutdated({ ...store, write }, hooks);
    await recheckOutdated(store, hooks);
    expect((await getRun(store.read, id)).summary.traces).toBe(2 * ROLLOUTS);
  });
});

describe("a finished training", () => {
  let id: string;
  beforeAll(async () => {
    id = await collapsingTraining(server, { dataset, name: "whole", preset: "outcome" });
  });

  test("has its curves, its rise and its collapse", async () => {
    const { training, rollouts, validations, collapse } = await server.getCurves(id);
    expect(training).toMatchObject({
      isFinished: true,
      step: 12,
      job: null,
      settings: { checkerWasReward: false },
    });
    expect(rollouts[0]).toMatchObject({
      right: 5,
      graded: 8,
      groups: 2,
      flatGroups: 1,
      parts: { format: 1, answer: 5 / 8 },
    });
    expect(rollouts[0].reward).toBeCloseTo(6 / 8);
    expect(validations.map(({ accuracy }) => accuracy.value)).toEqual([0, 1]);
    expect(validations[1].rise.value).toBeCloseTo(2 / 3);
    expect(collapse).toMatchObject({ sign: "length", step: 9 });
  });

  test("shows a group by advantage, and a question by step", async () => {
    const { step, rollouts } = await server.getGroup(id, "3", null);
    expect([step, rollouts[0].id]).toEqual([3, `${id}-3-2`]);
    expect(rollouts.map(({ advantage }) => advantage.toFixed(2))).toEqual([
      "1.50",
      "-0.50",
      "-0.50",
      "-0.50",
    ]);

    const { questions, chosen } = await server.followQuestion(id, null);
    expect(questions.map(({ change }) => change)).toEqual(Array(6).fill("learnt"));
    expect(chosen.rollouts).toMatchObject([
      { step: 0, outcome: "wrong" },
      { step: 12, outcome: "right" },
    ]);
  });

  test("comes back from an archive", async () => {
    const other = new App();
    onTestFinished(() => other.dispose());
    await other.import("all.jsonl", (await app.cli("export", "--format", "archive")).stdout);
    await other.serve();
    const before = await server.getCurves(id);
    const training = { ...before.training, isElsewhere: false };
    expect(await other.source.workbench.getCurves(id)).toEqual({ ...before, training });
  });

  test("is deleted with its weights and with what goes on from it, once that has stopped", async () => {
    const next = await start("next", { model: id });
    const trainer = await claim(server, next.id);
    mkdirSync(path.join(app.data, "trainings", id), { recursive: true });
    await expect(server.delete("runs", id, 0)).rejects.toThrow(/"next" is working/);

    await trainer.report({ ending: { status: "stopped" } });
    expect((await server.previewDeletion("runs", id)).trainings.map(({ name }) => name)).toEqual([
      "whole",
      "next",
    ]);
    await server.delete("runs", id, 0);
    await expect(server.getCurves(next.id)).rejects.toMatchObject({ code: "not-found" });
    expect(readdirSync(path.join(app.data, "trainings"))).toEqual([]);
  });
});

test("an imported verl dump gets the same views, with advantages made from its rewards", async () => {
  const { story, question } = ITEMS[0];
  const input = `${story.replaceAll("porch", "hall")}\n${question}`;
  const dump = [10, 20].flatMap((step) =>
    ["tin box", step === 10 ? "tin box" : "green basket"].map((answer) => {
      return {
        input,
        output: `<answer>${answer}</answer>`,
        gts: "green_basket",
        score: Number(answer !== "tin box"),
        step,
      };
    }),
  );
  const { id } = (await app.import("dump.jsonl", dump)).runs[0];

  expect(await server.listTrainingLogs()).toMatchObject([{ id, rollouts: 4, steps: 2 }]);
  expect((await server.getCurves(id)).rollouts).toMatchObject([
    { step: 10, reward: 0, flatGroups: 1 },
    { step: 20, reward: 0.5, flatGroups: 0 },
  ]);
  const group = await server.getGroup(id, "17", null);
  expect(group).toMatchObject({
    step: 20,
    isAdvantageDerived: true,
    rollouts: [{ reward: 1 }, { reward: 0 }],
  });
  expect(group.rollouts[0].advantage).toBeCloseTo(Math.SQRT1_2, 3);
  expect((await server.followQuestion(id, null)).questions).toMatchObject([{ change: "learnt" }]);
});
