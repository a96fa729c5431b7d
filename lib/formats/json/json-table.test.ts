import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openFile } from "../open-file.ts";

const EMPTY_OBJECTS = `[${"{},".repeat(1_500_000)}{}]`;

test.for([
  ["empty records", EMPTY_OBJECTS],
  ["lists and objects", `{"story":"Ada left.","question":"Who left?","x":${EMPTY_OBJECTS}}`],
])("a line of empty objects is refused by the limit on %s", async ([limit, text]) => {
  const folder = mkdtempSync(path.join(tmpdir(), "json-table-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = { path: path.join(folder, "a.jsonl"), name: "a.jsonl" };
  writeFileSync(file.path, text);
  await expect(openFile(file)).rejects.toMatchObject({
    code: "too-large",
    message: expect.stringContaining(limit),
  });
});
