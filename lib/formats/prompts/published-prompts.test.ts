import { readdirSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { describe, expect, test } from "vitest";
import { hasSharedData, sharedPath } from "#lib/testing/shared-data.ts";
import { readAll } from "../testing/files.ts";
import { itemOfPrompt } from "./item-of-prompt.ts";

function filesIn(folder, pattern) {
  const names = readdirSync(sharedPath("data", folder), { recursive: true });
  return names.filter((name) => pattern.test(name)).map((name) => sharedPath("data", folder, name));
}

function partsOf({ story, question, choices }) {
  return { story: story.trim(), question: question.trim(), choices };
}

describe.skipIf(!hasSharedData)("a published prompt gives the item that its file names", () => {
  test("ToM-RL, in chat markup", async () => {
    const [path] = filesIn("tom-rl", /\.parquet$/);
    const rows = await parquetReadObjects({ file: await asyncBufferFromFile(path), compressors });
    expect(rows.length).toBeGreaterThan(1000);
    for (const row of rows) {
      expect(itemOfPrompt(row.prompt)).toEqual(partsOf({ ...row, choices: null }));
    }
  });

  test("Hi-ToM, with options and a note", async () => {
    const paths = filesIn("hi-tom", /\.txt$/);
    expect(paths).toHaveLength(60);
    for (const path of paths) {
      const { rows } = await readAll({ path, name: path });
      expect(itemOfPrompt(readFileSync(path, "utf8"))).toEqual(partsOf(rows[0]));
    }
  });

  test("SimpleToM, between instructions", async () => {
    const files = filesIn("simpletom", /\.jsonl?$/).map((path) => readAll({ path, name: path }));
    const rows = (await Promise.all(files)).flatMap((file) => file.rows);
    expect(rows).toHaveLength(210);
    for (const row of rows) expect(itemOfPrompt(row.calls[0].messages)).toEqual(partsOf(row));
  });

  test("ToMChallenges, with the story under any heading", () => {
    const [path] = filesIn("tomchallenges", /Sally/);
    const rows = parse(readFileSync(path), { columns: true });
    expect(rows).toHaveLength(36);
    for (const row of rows) {
      expect(itemOfPrompt(row.qa_prompt).story).toBe(row.story.trim());
      expect(itemOfPrompt(row.mc_prompt)).toMatchObject({
        story: row.story.trim(),
        choices: expect.arrayContaining([row.short_answer.replace(".", "")]),
      });
    }
  });
});
