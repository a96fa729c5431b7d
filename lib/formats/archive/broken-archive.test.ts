import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { openFile } from "../open-file.ts";

const ARCHIVE = readFileSync(new URL("../fixtures/archive-v1.jsonl", import.meta.url), "utf8");
const VALUES = ARCHIVE.trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const [HEADER, ...ENTRIES] = VALUES;
const folder = mkdtempSync(path.join(tmpdir(), "broken-archive-"));
afterAll(() => rmSync(folder, { recursive: true }));

function lines(values: unknown[], indent?: number): string {
  return values.map((value) => JSON.stringify(value, null, indent)).join("\n");
}

test.for([
  ["wrapped in a JSON array", JSON.stringify(VALUES)],
  ["wrapped in a JSON array", JSON.stringify(VALUES, null, 2)],
  ["not one line", lines(VALUES, 2)],
  ["wrong \\(.*version", lines([{ ...HEADER, version: "1" }, ...ENTRIES])],
  ["wrong \\(.*version", lines([{ format: HEADER.format }, ...ENTRIES])],
  ["lost its header", lines(ENTRIES)],
])("a broken archive is refused as one: %s", async ([cause, text]) => {
  const file = { path: path.join(folder, "all.jsonl"), name: "all.jsonl" };
  writeFileSync(file.path, text);
  await expect(openFile(file)).rejects.toThrow(new RegExp(`tomscope archive, but .*${cause}`));
});
