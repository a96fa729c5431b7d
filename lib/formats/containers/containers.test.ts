import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { benchmarkFixture, fileOf, jsonLines, parquetOf, read, readAll } from "../testing/files.ts";
import { workbookOf } from "../testing/workbooks.ts";

type Content = string | Uint8Array;
type Cells = Record<"story" | "question" | "output", string>;

const ITEM = { story: "Mina leaves.", question: "Who left?" };
const NAMES = ["story", "question", "output"] as const;

const unit = fc.constantFrom(..."ab é😀\"',;|\t\r\n\\{}[]<>&=\0", "_x000D_");
const filled = fc.string({ unit }).map((text) => `s${text}`);
const someRecords = fc.array(
  fc.record({ story: filled, question: filled, output: fc.string({ unit }) }),
  { minLength: 1, maxLength: 4 },
);

async function cellsIn(content: Content): Promise<Cells[]> {
  const { rows } = await read("any", content);
  return rows.map(({ story, question, calls }) => ({
    story,
    question,
    output: calls[0]?.output ?? "no trace",
  }));
}

function gridOf(records: Cells[], isUntidy: boolean): string[][] {
  const rows = records.map((record) => NAMES.map((name) => record[name]));
  if (!isUntidy) return [[...NAMES], ...rows];
  const header = NAMES.map((name) => name.toUpperCase());
  return [["Results"], [""], header, ...rows.flatMap((row) => [row, ["", "", ""]])];
}

function jsonLayoutsOf(records: Cells[]): unknown[] {
  const byColumn = (shape: (values: string[]) => unknown): object =>
    Object.fromEntries(NAMES.map((name) => [name, shape(records.map((one) => one[name]))]));
  return [
    [{ story: null, question: null }, ...records],
    { version: 1, tags: ["a"], data: records, after: {} },
    { result: { items: records } },
    byColumn((values) => ({ ...values })),
    byColumn((values) => values),
    { ...records },
    { columns: NAMES, index: [], data: gridOf(records, false).slice(1) },
  ];
}

test("any dialect, encoding and packing of a text file gives the same rows", async () => {
  const dialect = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    record_delimiter: fc.constantFrom("\n", "\r\n", "\r"),
    quoted: fc.boolean(),
  });
  const encode = fc.constantFrom<(text: string) => Content>(
    (text) => text,
    (text) => `\uFEFF${text}`,
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
    (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
    (text) => gzipSync(text),
    (text) => Buffer.concat(text.split(/(?<=,)/).map((piece) => gzipSync(piece))),
  );
  const property = fc.asyncProperty(
    someRecords,
    dialect,
    encode,
    fc.boolean(),
    fc.nat(6),
    async (records, options, encoded, isUntidy, layout) => {
      const texts = [
        stringify(gridOf(records, isUntidy), { ...options, quoted_match: /[\r\n]/ }),
        jsonLines(...records).replaceAll("\n", options.record_delimiter.repeat(2)),
        JSON.stringify(jsonLayoutsOf(records)[layout], null, isUntidy ? 1 : 0),
      ];
      for (const text of texts) expect(await cellsIn(encoded(text))).toEqual(records);
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 40 });
});

test("a workbook and a Parquet file give the same rows", async () => {
  const property = fc.asyncProperty(someRecords, fc.boolean(), async (records, isUntidy) => {
    const blank = isUntidy ? [{ story: null, question: null, output: null }] : [];
    expect(await cellsIn(await workbookOf({ One: gridOf(records, isUntidy) }))).toEqual(records);
    expect(await cellsIn(parquetOf([...records, ...blank], 2))).toEqual(records);
  });
  await fc.assert(property, { seed: 6, numRuns: 10 });
});

test("a gzipped file is named as the plain one", async () => {
  expect((await read("run.jsonl.gz", gzipSync(jsonLines(ITEM)))).dataset.name).toBe("run");
});

test("NaN in a table of text is an empty cell, and the user is told", async () => {
  const { rows, notices } = await read("a", "story,question,answer,model\ns,q,NaN,nan");
  expect(rows).toMatchObject([{ answer: null, model: null }]);
  expect(notices).toEqual([expect.stringContaining("NaN was read as empty")]);
});

test("several lists of records are ambiguous until one is named", async () => {
  const file = fileOf("a", JSON.stringify({ train: [ITEM], log: [{ n: 1 }], test: [ITEM, ITEM] }));
  await expect(readAll(file)).rejects.toMatchObject({
    message: expect.stringContaining("--sheet"),
    remedy: { option: "sheet", candidates: ["train", "test"] },
  });
  expect((await readAll({ ...file, sheet: "test" })).rows).toHaveLength(2);
});

test("the key of a record is its id, where it is more than a position", async () => {
  const { rows } = await read("a", JSON.stringify({ q7: ITEM, q2: ITEM }));
  expect(rows.map(({ sourceId }) => sourceId)).toEqual(["q7", "q2"]);
});

test("columns of different lengths are refused", async () => {
  const text = JSON.stringify({ story: ["a", "b"], question: ["Who?"] });
  await expect(read("a", text)).rejects.toThrow('"question" has a length of 1, but another has 2');
});

test.each([
  ["story,question,a;story;question\ns,q,1;t;r", [",", ";"], "t"],
  ["story~question\nt~r", ["~"], "t"],
])("the delimiter of %j is asked for", async (text, candidates, story) => {
  const file = fileOf("a", text);
  await expect(readAll(file)).rejects.toMatchObject({
    message: expect.stringContaining("--delimiter"),
    remedy: { option: "delimiter", candidates },
  });
  const { rows } = await readAll({ ...file, delimiter: candidates.at(-1) });
  expect(rows).toMatchObject([{ story }]);
});

test("a legacy encoding is asked for", async () => {
  await expect(read("a", Buffer.from("story,question\né,q", "latin1"))).rejects.toMatchObject({
    remedy: { option: "encoding", candidates: expect.arrayContaining(["windows-1252"]) },
  });
});

test.each(["classic.csv", "bigtom-condition.csv"])(
  "an extra column of %s is metadata, and no option",
  async (name) => {
    const text = benchmarkFixture(name);
    const { rows, notices } = await read("a", text.replaceAll("\n", ";checked\n"));
    const clean = await read("a", text);
    expect(rows.map(({ choices }) => choices)).toEqual(clean.rows.map(({ choices }) => choices));
    expect(Object.values(rows[0]?.metadata ?? {})).toContain("checked");
    expect(notices).toContainEqual(expect.stringContaining("kept as metadata"));
  },
);
