import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkRow } from "#lib/trace/check-row.ts";
import { planFiles } from "../plan.ts";
import { fileOf, jsonLines, parquetOf, read, readAll } from "../testing/files.ts";

const STORY =
  "Mina entered the shed. Ravi entered the shed. The key is in the tin. Mina exited the shed. Ravi moved the key to the jar.";
const BELIEF = "Where will Mina look for the key?";
const REALITY = "Where is the key really?";

function verlLine(question, fields = {}) {
  const input = `system\nBe brief.\nuser\n${STORY} ${question}\nassistant\n<think>`;
  const output = "She left.</think><answer>tin</answer>";
  return { input, output, gts: "tin", score: 1, step: 3, ...fields };
}

function groupsOf(rows) {
  const groups = rows.map(({ metadata }) => metadata.group);
  return groups.map((group) => groups.indexOf(group));
}

describe("TRL", () => {
  // TRL 1.20 wrote these, for a model with random weights.
  it.each(["trl-chat.parquet", "trl-plain.parquet"])("reads %s", async (name) => {
    const path = fileURLToPath(new URL(`../fixtures/rollouts/${name}`, import.meta.url));
    const { format, rows, notices } = await readAll({ path, name });
    expect(format).toBe("trl");
    expect(groupsOf(rows)).toEqual([0, 0, 2, 2]);
    expect(rows[0]).toMatchObject({
      story: STORY,
      question: BELIEF,
      answer: "tin",
      calls: [{ output: " channel bloodshedweyrf" }],
      metadata: { step: 1, reward: 1, rewards: { format_reward: 1, accuracy: null } },
    });
    expect(rows[0].itemMetadata).toEqual({});
    expect(notices.join()).toContain("plain sum of format_reward, accuracy");
  });

  it("is graded by the engine, since it logs no gold", async () => {
    const prompt = `user\n${STORY} ${BELIEF}\nassistant\n`;
    const row = { step: 2, prompt, completion: "The jar.", right: 0, order: 1, advantage: -0.5 };
    const { rows } = await read("completions_00002.parquet", parquetOf([row]));
    expect(rows[0].metadata).toMatchObject({ reward: 0, advantage: -0.5, order: 1 });
    expect(checkRow(rows[0])).toMatchObject({ gradedAgainst: "derived", outcome: "wrong" });
  });

  it("takes any column of numbers for a reward, unless its name is an item's", async () => {
    const rewards = { reward_tokens: 1, answer: 1, reward_correct: 1 };
    const row = { step: 1, prompt: "Hi.", completion: "Hi.", order: 2, ...rewards, advantage: 0 };
    const { rows } = await read("completions_00001.parquet", parquetOf([row]));
    expect(rows[0]).toMatchObject({ answer: null, metadata: { reward: 3, rewards } });
  });
});

describe("verl", () => {
  it("reads a rollout with its turns, its gold and the parts of its reward", async () => {
    const line = verlLine(BELIEF, { gts: { ground_truth: "tin" }, acc: 1, score: 3 });
    const { format, rows } = await read("3.jsonl", jsonLines(line));
    expect(format).toBe("verl");
    expect(rows[0]).toMatchObject({
      story: STORY,
      question: BELIEF,
      answer: "tin",
      calls: [{ prefill: "<think>", messages: [{ role: "system" }, { role: "user" }] }],
      metadata: { step: 3, reward: 3, rewards: { acc: 1 } },
    });
    expect(checkRow(rows[0]).outcome).toBe("right");
  });

  it("keeps apart two groups on one prompt, by their ids", async () => {
    const lines = ["a_0_0", "b_0_0", "a_1_0", "b_1_0"].map((uid) => verlLine(BELIEF, { uid }));
    expect(groupsOf((await read("3.jsonl", jsonLines(...lines))).rows)).toEqual([0, 1, 0, 1]);
  });

  it("groups by step and prompt, in whatever order the rows come", async () => {
    const key = fc.tuple(fc.constantFrom(BELIEF, REALITY), fc.integer({ min: 1, max: 2 }));
    await fc.assert(
      fc.asyncProperty(fc.array(key, { minLength: 1 }), async (keys) => {
        const lines = keys.map(([question, step]) => verlLine(question, { step }));
        const { rows } = await read("dump.jsonl", jsonLines(...lines));
        expect(groupsOf(rows)).toEqual(keys.map((one) => keys.map(String).indexOf(String(one))));
      }),
      { seed: 6, numRuns: 25 },
    );
  });

  it("makes one run of a folder's steps, in their order, and leaves other files alone", async () => {
    const upload = (name, content) => ({ ...fileOf(name, content), isUpload: true });
    const step = (folder, number) =>
      upload(`${folder}/${number}.jsonl`, jsonLines(verlLine(BELIEF, { step: number })));
    const table = upload("train/5.jsonl", jsonLines({ story: STORY, question: BELIEF }));
    const files = [step("train", 10), step("train", 2), step("val", 2), table];
    const plan = await planFiles(files);
    expect(plan.map(({ file }) => file.name)).toEqual(["train/2.jsonl", "val/2.jsonl", table.name]);
    const { rows } = await readAll({ ...plan[0].file, cameWith: plan[0].companions });
    expect(rows.map(({ runName, metadata }) => [runName, metadata.step])).toEqual([
      ["train", 2],
      ["train", 10],
    ]);
  });
});
