import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { benchmarkFixture, fileOf, fixture, read, readAll } from "../testing/files.ts";
import { workbookOf } from "../testing/workbooks.ts";
import { zipOf } from "../testing/zip-of.ts";

const tableOf = (story: string): string[][] => [
  ["story", "question"],
  [story, "Who?"],
];
const writtenBy = (library: string): Buffer =>
  readFileSync(new URL(`../fixtures/${library}.xlsx`, import.meta.url));

test("what pandas writes with openpyxl reads as the same table in JSON Lines does", async () => {
  const { format, rows } = await read("a", writtenBy("openpyxl"));
  expect(format).toBe("xlsx");
  expect(rows).toEqual((await read("a", fixture("plain.jsonl"))).rows);
});

test("each kind of cell that XlsxWriter writes is read as its text", async () => {
  const { rows, notices } = await read("a", writtenBy("xlsxwriter"));
  const story = "Mina puts a key in the tin.\r\nRavi moves it & leaves _x000D_.";
  expect(rows).toMatchObject([
    {
      story,
      answer: "false",
      calls: [{ output: "<think>x < y</think> No " }],
      metadata: { when: "2025-03-01", at: "09:30:00", score: "0.1", sum: "2" },
    },
    { story, answer: "1", calls: [{ output: "=1+1" }], metadata: { when: "2025-03-01T14:05:09" } },
    { story: "Zoë waves 😀", answer: "Zoë", metadata: { "column 11": "aside" } },
  ]);
  expect(notices.join("\n")).toMatch(/"Runs" was read.*Notes, Old.*above.*formula.*merged/s);
});

test("a hidden sheet is read when it is named", async () => {
  const { rows } = await readAll({ ...fileOf("a", writtenBy("xlsxwriter")), sheet: "old" });
  expect(rows).toMatchObject([{ story: "s" }]);
});

test("two sheets that could be the table are ambiguous until one is named", async () => {
  const sheets = { One: tableOf("first"), Notes: [["Hello"]], Two: tableOf("second"), Empty: [] };
  const file = fileOf("a", await workbookOf(sheets));
  await expect(readAll(file)).rejects.toMatchObject({
    message: expect.stringContaining("--sheet"),
    remedy: { option: "sheet", candidates: ["One", "Two"] },
  });
  await expect(readAll({ ...file, sheet: "Three" })).rejects.toThrow("One, Notes, Two");
  expect((await readAll({ ...file, sheet: "Two" })).rows).toMatchObject([{ story: "second" }]);
});

test("inline text is read without its phonetic guide, under any namespace prefix", async () => {
  const cell = (xml: string): string => `<x:c t="inlineStr"><x:is>${xml}</x:is></x:c>`;
  const row = (...cells: string[]): string => `<x:row>${cells.map(cell).join("")}</x:row>`;
  const xml =
    row("<x:t>story</x:t>", "<x:t>question</x:t>") +
    row("<x:t>箱</x:t><x:rPh><x:t>ハコ</x:t></x:rPh>", "<x:t>Who?</x:t>");
  expect((await read("a", await workbookOf({ One: xml }))).rows).toMatchObject([{ story: "箱" }]);
});

test("a text that fills its cell is reported, and long texts come back whole", async () => {
  const stories = ["é", "b", "c", "d"].map((letter) => letter.repeat(32_767));
  const sheet = [["story", "question"], ...stories.map((story) => [story, "Who?"])];
  const { rows, notices } = await read("a", await workbookOf({ One: sheet }));
  expect(rows.map(({ story }) => story)).toEqual(stories);
  expect(notices).toEqual([expect.stringMatching(/probably cut.*4 rows/)]);
});

test.each([
  ["exploretom.csv", ","],
  ["bigtom.csv", ";"],
  ["classic.csv", ";"],
])("%s reads the same from a workbook", async (name, delimiter) => {
  const text = benchmarkFixture(name);
  const sheet: string[][] = parse(text, { delimiter, relax_column_count: true });
  expect(await read("a", await workbookOf({ One: sheet }))).toEqual(await read("a", text));
});

test.each<[string, () => Promise<Uint8Array>]>([
  ["an OpenDocument file", () => zipOf({ "content.xml": "" })],
  ["neither a workbook nor an Inspect log", () => zipOf({ "a.csv": "story" })],
  ["the workbook is empty", () => workbookOf({ One: [] })],
  ['sheet "One", row 2: the story is empty', () => workbookOf({ One: tableOf("") })],
  ["is not valid XML", () => workbookOf({ One: "<row>" })],
  ["text is missing", () => workbookOf({ One: '<row><c t="s"><v>9</v></c></row>' })],
  ["different texts", () => workbookOf({ One: '<row><c t="s"><v>9000000</v></c></row>' })],
  ["nested past the limit", () => workbookOf({ One: "<a>".repeat(101) })],
])("a refusal says: %s", async (message, content) => {
  await expect(read("a", await content())).rejects.toThrow(message);
});
