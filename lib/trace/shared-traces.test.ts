import { readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { hasSharedData, sharedFiles } from "#lib/testing/shared-data.ts";
import { checkOutput } from "./testing/check-output.ts";

/**
 * Model-labelled: rows that name the gold container and that the published string match fails.
 * - `spacing`: the name has a space where gold has an underscore.
 * - `trailing-text`: more words follow the name.
 * - `layout`: the answer is outside the "answer" key, or nested inside it.
 */
type Reason = "spacing" | "trailing-text" | "layout";

/** By model, then by record number, counting from 1 after the header. */
const THEIRS_WRONG: Record<string, Record<number, Reason>> = {
  "deepseek-chat": { 18: "trailing-text" },
  "Qwen2.5-0.5B-Instruct": { 1: "layout" },
  "Qwen2.5-1.5B-Instruct": { 53: "layout" },
  "Qwen2.5-3B-Instruct": {
    2: "trailing-text",
    4: "spacing",
    26: "layout",
    49: "spacing",
    52: "spacing",
    54: "spacing",
  },
  "Qwen2.5-7B-Instruct-1M": {
    25: "layout",
    35: "trailing-text",
    50: "layout",
    71: "layout",
    76: "spacing",
  },
  "Qwen2.5-7B-Instruct": { 41: "trailing-text", 58: "spacing", 77: "spacing", 80: "spacing" },
};

type Comparison = { ours: boolean | null; theirs: boolean; isTheirsWrong: boolean };

function compare(file: string): Comparison[] {
  const records = parse<Record<string, string>>(readFileSync(file), { bom: true, columns: true });
  const listed = THEIRS_WRONG[path.basename(file, "_Hi_ToM_cleaned.csv")] ?? {};
  return records.map((record, index) => ({
    ours: checkOutput(record.model_answer ?? "", {
      story: record.story,
      question: record.question_old,
      choices: record.choices?.split(/(?:^|, )[A-O]\. /).slice(1),
      answer: record.answer,
    }).correct,
    theirs: /^(?:1|true)/i.test(record.rule_based_eval ?? record.is_correct ?? ""),
    isTheirsWrong: index + 1 in listed,
  }));
}

describe.skipIf(!hasSharedData)("grades of the published Hi-ToM runs", () => {
  it.for([
    { group: "GRPO", folders: ["grpo"], size: 540, target: 0.98 },
    { group: "other", folders: ["qwen", "large"], size: 720, target: 0.95 },
  ])("agree on the $group runs", async ({ folders, size, target }, { annotate }) => {
    const rows = folders
      .flatMap((folder) => sharedFiles(`traces-hitom-${folder}`))
      .flatMap(compare);
    const raw = rows.filter((row) => row.ours === row.theirs).length;
    const corrected = rows.filter((row) => row.ours === (row.theirs !== row.isTheirsWrong)).length;
    await annotate(`${raw} of ${size} as published, ${corrected} after corrections`);
    expect(rows).toHaveLength(size);
    expect(raw / size).toBeGreaterThanOrEqual(target);
    expect(corrected).toBe(size);
  });
});
