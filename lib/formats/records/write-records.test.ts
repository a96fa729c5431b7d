import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { callOf } from "#lib/schema/call.ts";
import { CheckedRecord } from "#lib/schema/record.ts";
import { Row } from "#lib/schema/row.ts";
import { TraceRecord } from "#lib/schema/trace.ts";
import { jsonLines, read } from "../testing/files.ts";
import { recordsAsCsv, recordsAsJsonLines } from "./write-records.ts";

const RECORD: TraceRecord = {
  id: "t1",
  run: { id: "r1", name: "first", model: "m", strategy: null },
  story: "Mina leaves.",
  question: "Who left?",
  answer: "Mina",
  choices: null,
  output: "Mina",
  calls: [callOf("Mina")],
  model: "m",
  strategy: null,
  sourceId: null,
  metadata: {},
  dataset: { id: "d1", name: "mine", convention: null },
  derivedAnswer: null,
  abstention: { reason: "No object is asked about.", sentence: null, text: null },
  goldContradicted: null,
  shortcutsRight: ["first-location"],
  shortcutsFollowed: [],
  correctByDerived: null,
  firstError: 0,
  verdictReason: "=Not read.",
  order: 0,
  convention: null,
  checkerVersion: 3,
  shortcuts: null,
  modelAnswer: "Mina",
  answerSpan: { text: "Mina", call: 0, start: 0, end: 4 },
  outcome: "right",
  correct: true,
  gradedAgainst: "gold",
  rules: [],
  steps: [],
  verdict: null,
  eventsFrom: null,
  events: null,
  answeredBy: "model",
  posterior: null,
  labels: [],
};
const LABEL: TraceRecord["labels"][number] = {
  revisionId: "v1",
  parent: null,
  annotator: "Ravi",
  label: "gap",
  note: null,
  marks: [],
  study: null,
  rubricVersion: 1,
  verdictInView: false,
  createdAt: "2025-01-01T00:00:00Z",
};

async function write(writer: typeof recordsAsCsv, records: TraceRecord[]): Promise<string> {
  async function* stream(): AsyncGenerator<TraceRecord> {
    yield* records;
  }
  let text = "";
  for await (const piece of writer(stream())) text += piece;
  return text;
}

describe.each([
  ["JSON Lines", recordsAsJsonLines],
  ["CSV", recordsAsCsv],
])("%s", (_, writer) => {
  test("imports again as the same rows", async () => {
    const characters = [..."ab é😀\"',;\t\r\n\\{[=+-@\0", "null"];
    const text = fc.string({ unit: fc.constantFrom(...characters) });
    const filled = text.filter((value) => value.trim() !== "");
    const call = fc.record({
      messages: fc.array(fc.record({ role: text, content: text }), { maxLength: 2 }),
      prefill: fc.option(text),
      output: fc.string({ unit: fc.constantFrom(...characters, "\uD83D") }),
      finishReason: fc.option(text),
      seed: fc.option(fc.nat()),
    });
    const key = fc.oneof(text, fc.constantFrom("story", "verdict", "metadata", "__proto__"));
    const row = fc.record({
      story: filled,
      question: fc.oneof(text, fc.constant("")),
      answer: fc.option(filled),
      choices: fc.option(fc.array(text)),
      calls: fc.array(call, { minLength: 1, maxLength: 3 }),
      model: fc.option(filled),
      strategy: fc.option(filled),
      sourceId: fc.option(filled),
      metadata: fc.dictionary(
        key,
        fc.oneof(
          text,
          fc.integer(),
          fc.double({ min: 1, max: 1e22, noNaN: true }),
          fc.array(fc.boolean()),
        ),
      ),
    });
    const fields = (value: Row): string =>
      JSON.stringify(Row.keyof().options.map((field) => value[field]));
    const property = fc.asyncProperty(fc.array(row, { minLength: 1 }), async (rows) => {
      const records = rows.map((r) => ({
        ...RECORD,
        ...r,
        output: r.calls.at(-1)?.output ?? null,
      }));
      const again = await read("export", await write(writer, records));
      expect(again.rows.map(fields)).toEqual(rows.map(fields));
    });
    await fc.assert(property, { seed: 1, numRuns: 80 });
  });

  test("keeps apart runs that share a name, and says that labels stay behind", async () => {
    const other = { ...RECORD, run: { ...RECORD.run, id: "r2" }, labels: [LABEL] };
    const { rows, notices } = await read("export", await write(writer, [RECORD, other, RECORD]));
    expect(rows.map((row) => row.runName)).toEqual(["first", "first (2)", "first"]);
    expect(notices).toEqual([expect.stringContaining("only an archive")]);
  });
});

test("CSV has a byte order mark and a header, even with no records", async () => {
  expect(await write(recordsAsCsv, [])).toMatch(/^\uFEFFid,run,.*,labels,modelLabels\r\n$/);
});

test("every field of a record is a CSV column, and none comes back as metadata", async () => {
  const text = await write(recordsAsCsv, [RECORD]);
  const [row] = parse(text, { columns: true, bom: true });
  expect(Object.keys(row)).toEqual(expect.arrayContaining(Object.keys(TraceRecord.shape)));
  expect(row).toMatchObject({ dataset: "mine", datasetId: "d1", firstError: "0" });
  expect((await read("export.csv", text)).rows[0]?.metadata).toEqual({});
});

test("CSV keeps formulas as text, and has labels both plain and whole", async () => {
  const record = { ...RECORD, output: "=1+1", story: " @x", labels: [LABEL, LABEL] };
  const text = await write(recordsAsCsv, [record]);
  expect(parse(text, { columns: true, bom: true })).toMatchObject([
    { output: "'=1+1", story: "' @x", label: "gap; gap", labels: JSON.stringify(record.labels) },
  ]);
});

test("an output changed and a column added in a spreadsheet are both read", async () => {
  const [header, line] = (await write(recordsAsCsv, [RECORD])).split("\r\n");
  const edited = `${header},batch\n${line?.replace("Mina,Mina,Mina", "Mina,Ravi,Mina")},2`;
  expect((await read("export.csv", edited)).rows).toMatchObject([
    { calls: [callOf("Ravi")], metadata: { batch: "2" } },
  ]);
});

test("an apostrophe in anyone else's CSV is kept", async () => {
  expect((await read("a.csv", "story,question\n'=1,q")).rows[0]?.story).toBe("'=1");
});

test("what check prints is read without its derived fields", async () => {
  const checked = CheckedRecord.parse(RECORD);
  const { rows } = await read("checked", jsonLines(checked, { ...checked, output: null }));
  expect(rows.map(({ runName, calls, metadata }) => ({ runName, calls, metadata }))).toEqual([
    { runName: "m", calls: [callOf("Mina")], metadata: {} },
    { runName: null, calls: [], metadata: {} },
  ]);
});
