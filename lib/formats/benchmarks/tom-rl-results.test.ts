import path from "node:path";
import { describe, expect, test } from "vitest";
import { callOf } from "#lib/schema/call.ts";
import { hasSharedData, sharedFiles } from "#lib/testing/shared-data.ts";
import { fixture, read, readAll } from "../testing/files.ts";

test("a checkpoint's file gives bare questions, a prefill, and grades as metadata only", async () => {
  const name = "ckpt_Tiny-1B_800_Hi_ToM_cleaned_20250101.csv";
  const { dataset, rows } = await read(name, fixture("tom-rl-checkpoint.csv"));
  expect(dataset).toMatchObject({ name: "Hi-ToM", licence: "Apache-2.0" });
  expect(rows[1]).toMatchObject({
    question: "Where does Mina really think the plum is?",
    answer: "red_tin",
    choices: ["red_tin", "grey_jar"],
    calls: [{ prefill: "<think>", output: " Ravi moved it.</think>\n<answer>grey_jar</answer>" }],
    model: "Tiny-1B-GRPO-800",
    strategy: "think",
    runName: "Tiny-1B · GRPO step 800",
    sourceId: "1",
    metadata: { is_correct: "False", final_answer: "grey_jar" },
  });
  expect(rows[1]?.itemMetadata).toEqual({
    deception: "False",
    story_length: "1",
    question_order: "1",
  });
});

test("a baseline's file on the classic stories has no prefill", async () => {
  const { dataset, rows } = await read(
    "Tiny_1B_expert_tom_data.csv",
    fixture("tom-rl-classic.csv"),
  );
  expect(dataset.name).toBe("Classic false-belief stories");
  expect(rows).toMatchObject([
    { choices: ["yes", "no"], calls: [callOf("No.")], model: "Tiny_1B", strategy: null },
  ]);
});

test.each([
  ["renamed.csv", "renamed"],
  ["ckpt_800_expert_tom_data.csv", "Unnamed model · GRPO step 800"],
])("%s is read without a model", async (name, runName) => {
  const { rows, notices } = await read(name, fixture("tom-rl-checkpoint.csv"));
  expect(rows[0]).toMatchObject({ model: null, runName, strategy: "think" });
  expect(notices).toEqual(["The file's name does not say which model wrote it."]);
});

describe.skipIf(!hasSharedData)("the published files", () => {
  test.each([
    ["traces-classic", 12],
    ["classic-false-belief", 12],
  ])("the 15 stories of %s are %i families, since Ullman's are twins", async (folder, expected) => {
    const families = new Set<unknown>();
    for (const file of sharedFiles(folder)) {
      const { rows } = await readAll({ path: file, name: path.basename(file) });
      for (const { itemMetadata } of rows) families.add(itemMetadata.family);
    }
    expect(families.size).toBe(expected);
  });

  test("all 20 are read whole, as 20 runs on the same 90 or 15 items", async () => {
    const runs = new Set<string>();
    const items = new Set<string>();
    for (const file of sharedFiles("traces-")) {
      const { dataset, rows } = await readAll({ path: file, name: path.basename(file) });
      expect(rows).toHaveLength(file.includes("traces-classic") ? 15 : 90);
      for (const { story, question, choices, answer, calls, runName, itemMetadata } of rows) {
        expect(choices).toContain(answer);
        expect(question).toMatch(/\?$/);
        expect(calls).toHaveLength(1);
        runs.add(`${dataset.name}: ${runName}`);
        items.add(JSON.stringify([story, question, choices, answer, itemMetadata]));
      }
    }
    expect(runs.size).toBe(20);
    expect(items.size).toBe(90 + 15);
  });
});
