import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasSharedData, sharedPath } from "#lib/testing/shared-data.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { readAll } from "../testing/files.ts";

function readSample(folder: string, part: string): ReturnType<typeof readAll> {
  const name = readdirSync(sharedPath("formats", folder)).find((one) => one.includes(part)) ?? part;
  return readAll({ name, path: sharedPath("formats", folder, name) });
}

describe.skipIf(!hasSharedData)("logs that other people wrote", () => {
  test.each([
    ["inspect", "log_formats.eval", 1],
    ["inspect", "log_formats.json", 1],
    ["inspect", "log_streaming", 4],
    ["inspect", "retry", 1],
    ["inspect", "no-samples", 0],
    ["inspect", "data_arc", 3],
    ["lm-eval", "samples_math", 10],
    ["lm-eval", "samples_polymer", 24],
    ["openai-batch", "output", 3],
  ])("%s: %s has %i traces", async (folder, part, count) => {
    const { rows } = await readSample(folder, part);
    expect(rows.map(({ calls }) => calls.length)).toEqual(Array(count).fill(1));
    for (const { story } of rows) expect(story).not.toMatch(/^$|No prompt/);
  });

  test.each([
    ["inspect", "theory-of-mind", 100, 100],
    ["promptfoo", "six-stories", 6, 6],
  ])(
    "%s: %s has %i traces, and the checker answers at least %i",
    async (folder, part, count, least) => {
      const { rows } = await readSample(folder, part);
      const answered = rows.filter((row) => checkRow(row).derivedAnswer !== null);
      expect(rows).toHaveLength(count);
      expect(answered.length).toBeGreaterThanOrEqual(least);
    },
  );
});
