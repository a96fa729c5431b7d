import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { callOf } from "#lib/schema/call.ts";
import type { FileRow } from "../format.ts";
import { fileOf, fixture, jsonLines, read, readAll } from "../testing/files.ts";

const ITEM = { story: "Mina leaves.", question: "Who left?" };

async function rowOf(fields: object): Promise<FileRow | undefined> {
  return (await read("run.jsonl", jsonLines({ ...ITEM, ...fields }))).rows[0];
}

describe("every container", () => {
  test.each(["jsonl", "json", "csv", "tsv"])("%s is known by content", async (format) => {
    const { rows, ...file } = await read("mine.txt", fixture(`plain.${format}`));
    expect(file).toEqual({
      format,
      dataset: { name: "mine", credit: null, licence: null },
      notices: [],
    });
    expect(rows).toEqual((await read("mine.txt", fixture("plain.jsonl"))).rows);
    expect(rows[1]).toEqual({
      story: "Ravi hides a coin in the boot; Zoë watches.",
      question: "Where does Zoë think the coin is?",
      answer: "boot",
      choices: ["boot", "hat"],
      calls: [callOf("  hat ")],
      model: "example",
      strategy: null,
      sourceId: "q2",
      metadata: { condition: "true belief", score: "0" },
      itemMetadata: { condition: "true belief" },
      runName: "example",
    });
  });

  test("keeps any story and output exactly", async () => {
    const unit = fc.constantFrom(..."ab é😀\"',;|\t\r\n\\{}[]=\0\uFEFF", "NaN");
    const record = fc.record({
      story: fc.string({ unit }).filter((text) => text.trim() !== ""),
      question: fc.constant("Who?"),
      output: fc.string({ unit }),
    });
    const property = fc.asyncProperty(fc.array(record, { minLength: 1 }), async (records) => {
      const tables = [",", ";", "\t"].map((delimiter) =>
        stringify(records, { header: true, delimiter, quoted_match: /[\r\n]/ }),
      );
      for (const text of [jsonLines(...records), JSON.stringify(records, null, 1), ...tables]) {
        const { rows } = await read("any", text);
        expect(rows.map(({ story, calls }) => [story, calls[0]?.output])).toEqual(
          records.map(({ story, output }) => [story, output]),
        );
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("reads records that span pieces of the file, and reports progress once", async () => {
    const records = [1, 2, 3].map((n) => ({ ...ITEM, output: `${n}${'😀"\\\n'.repeat(60_000)}` }));
    const csv = stringify(records, { header: true });
    for (const text of [jsonLines(...records), JSON.stringify(records), csv]) {
      const progress: number[] = [];
      const onBytes = (bytes: number): number => progress.push(bytes);
      const { rows } = await readAll({ ...fileOf("big", text), onBytes });
      expect(rows.map((row) => row.calls[0]?.output)).toEqual(records.map((r) => r.output));
      expect(progress).toEqual([...new Set(progress)].sort((a, b) => a - b));
      expect(progress.at(-1)).toBe(Buffer.byteLength(text));
    }
  });
});

describe("an untidy file reads as a clean one", () => {
  const clean = "story,question,answer\nZoë left.,Who?,Zoë\n";
  const record = '{"story": "Zoë left.", "question": "Who?", "answer": "Zoë"}';
  const spread = JSON.stringify(JSON.parse(record), null, 2);
  test.each<[string, string | Uint8Array]>([
    ["semicolons", clean.replaceAll(",", ";")],
    ["a sep line", `sep=~\r\n${clean.replaceAll(",", "~")}`],
    ["a byte order mark and CRLF", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
    ["a space after each comma", 'story, question, answer\nZoë left., "Who?", Zoë'],
    ["CR alone", clean.replaceAll("\n", "\r")],
    ["UTF-16 from Excel", Buffer.from(`\uFEFF${clean.replaceAll(",", "\t")}`, "utf16le")],
    ["blank rows", `\n,,\n${clean.replace("\n", "\n\n , ,\n")}\n\n`],
    ["empty columns", ",story,question,answer,,\n,Zoë left.,Who?,Zoë,,\n"],
    ["a title", `Results, by story; draft\nmodel,id\n\n${clean}`],
    ["a title with a stray quote", `5" disks\n${clean}`],
    ["a repeated header", `${clean}\uFEFFstory,question,answer\n`],
    [
      "names in any case",
      clean.replace("story,question,answer", ' STORY , "Question",Gold Answer'),
    ],
    ["Python's NaN", record.replace("}", ', "choices": NaN, "model": -Infinity}')],
    ["blank lines in JSON Lines", `\uFEFF\r\n${record}\r\n \r\n`],
    ["one object over many lines", spread],
    ["a wrapper", `{\n "version": 2,\n "data": [${spread}]\n}`],
  ])("%s", async (_, content) => {
    expect((await read("a", content)).rows).toEqual((await read("a", clean)).rows);
  });

  test("a file in a legacy encoding does too, once that is named", async () => {
    const file = fileOf("a", Buffer.from("story,question\n\x93Zo\xEB\x94,Who?", "latin1"));
    expect((await readAll({ ...file, encoding: "windows-1252" })).rows[0]?.story).toBe("“Zoë”");
  });

  test("spaces in the header alone do not cost an output its own", async () => {
    const { rows } = await read("a", "story, question, output\ns,q, x");
    expect(rows[0]?.calls).toEqual([callOf(" x")]);
  });

  test("quotes inside a cell are text", async () => {
    const { rows } = await read("a", 'story\tquestion\n"Go," said Mina.\tIs it 5" long?\n');
    expect(rows).toMatchObject([{ story: '"Go," said Mina.', question: 'Is it 5" long?' }]);
  });
});

describe("fields", () => {
  test("synonyms are read, and the user is told", async () => {
    const record = { Narrative: "s", query: "q", target: "a", Response: "r" };
    const { rows, notices } = await read("a", jsonLines(record));
    expect(rows).toMatchObject([{ story: "s", question: "q", answer: "a", calls: [callOf("r")] }]);
    expect(notices).toContain('Column "Response" was read as "output".');
  });

  test("a synonym beside the proper name stays metadata in every record", async () => {
    const text = jsonLines({ ...ITEM, answer: "a", target: "Mina" }, { ...ITEM, target: "Ravi" });
    expect((await read("a", text)).rows).toMatchObject([
      { answer: "a", metadata: { target: "Mina" } },
      { answer: null, metadata: { target: "Ravi" } },
    ]);
  });

  test("numbers and booleans become text, and long ids keep every digit", async () => {
    expect(await rowOf({ answer: false, id: 0 })).toMatchObject({ answer: "false", sourceId: "0" });
    const text = '{"story": "NaN", "question": "q", "id": 12345678901234567891}';
    expect((await read("a", text)).rows).toMatchObject([
      { story: "NaN", sourceId: "12345678901234567891" },
    ]);
  });

  test("a lone surrogate is kept", async () => {
    expect((await rowOf({ output: "a\uD83D" }))?.calls).toEqual([callOf("a\uD83D")]);
  });

  test("the prompt is the call's message, or metadata where there is no call", async () => {
    const messages = [{ role: "user", content: "Ask" }];
    for (const prompt of ["Ask", messages]) {
      expect((await rowOf({ prompt, output: "x" }))?.calls[0]?.messages).toEqual(messages);
    }
    expect((await rowOf({ prompt: "Ask" }))?.metadata).toEqual({ prompt: "Ask" });
  });

  test.each([
    [{ run: "first" }, "first"],
    [{ run: "first", model: "m" }, "first · m"],
    [{ run: "first", model: "m", strategy: "think" }, "first · m · think"],
    [{ run: 1, model: "m" }, "m · run 1"],
    [{ model: "m", strategy: "think" }, "m · think"],
    [{}, "run"],
  ])("%j names the run %s", async (fields, name) => {
    expect((await rowOf({ ...fields, output: "x" }))?.runName).toBe(name);
  });

  test("an empty output is a trace, a null one is not, and both are reported", async () => {
    const text = jsonLines({ ...ITEM, output: null }, { ...ITEM, output: "" }, ITEM);
    const { rows, notices } = await read("run.jsonl", text);
    expect(rows.map((row) => row.runName)).toEqual([null, "run", null]);
    expect(notices).toEqual([
      "An empty output counts as a trace with no answer (line 2).",
      expect.stringContaining("does not count towards accuracy (2 rows, first at line 1)."),
    ]);
    expect((await read("a", jsonLines(ITEM))).notices).toEqual([]);
  });

  test.each([
    { B: "y", A: "x" },
    { option_a: "x", option_b: "y", option_c: "" },
    { "OPTION-A": "A. x", "OPTION-B": "B. y", "OPTION-C": null },
    { choice_1: "x", choice_2: "y" },
    { choice0: "x", choice1: "y" },
  ])("the columns %j are the choices", async (fields) => {
    const row = await rowOf(fields);
    expect([row?.choices, row?.metadata]).toEqual([["x", "y"], {}]);
  });

  test.each([
    { A: "x", C: "y" },
    { answer_1: "x", answer_2: "y" },
  ])("the columns %j stay metadata", async (fields) => {
    expect(await rowOf(fields)).toMatchObject({ choices: null, metadata: fields });
  });

  test.each(["reasoning", "reasoning_content", "thinking"])(
    "%s precedes the output",
    async (name) => {
      const { rows, notices } = await read("a", jsonLines({ ...ITEM, [name]: "Hm.", output: "x" }));
      expect([rows[0]?.calls, rows[0]?.metadata]).toEqual([[callOf("<think>Hm.</think>x")], {}]);
      expect(notices).toContainEqual(expect.stringContaining("<think>"));
    },
  );

  test.each([{ output: "Hm. x" }, {}])("reasoning beside %j stays metadata", async (fields) => {
    expect((await rowOf({ reasoning: "Hm.", ...fields }))?.metadata).toEqual({ reasoning: "Hm." });
  });

  test("a label is the gold answer, unless there is another or it is an annotator's", async () => {
    const { rows, notices } = await read("a", jsonLines({ ...ITEM, label: "Mina" }));
    expect(rows[0]?.answer).toBe("Mina");
    expect(notices).toEqual(['Column "label" was read as "answer".']);
    expect(await rowOf({ label: "x", gold: "y" })).toMatchObject({
      answer: "y",
      metadata: { label: "x" },
    });
    for (const label of ["gap", "Genuine; Knows but does not act"]) {
      expect(await rowOf({ label })).toMatchObject({ answer: null, metadata: { label } });
    }
  });

  test("choices that cannot be split are kept and reported", async () => {
    const { rows, notices } = await read("a", jsonLines({ ...ITEM, choices: "several" }));
    expect(rows).toMatchObject([{ choices: null, metadata: { choices: "several" } }]);
    expect(notices).toEqual([expect.stringContaining("could not be split")]);
  });

  test("an answer that may be a position is not guessed at", async () => {
    const text = jsonLines({ ...ITEM, choices: ["x", "y"], answer: 1 });
    const { rows, notices } = await read("a", text);
    expect(rows[0]?.answer).toBe("1");
    expect(notices).toEqual([expect.stringContaining("could count from 0 or 1")]);
  });
});

describe("metadata", () => {
  test("no name is special", async () => {
    const { rows } = await read("a", "story,question,__proto__,constructor\ns,q,1,2");
    expect(JSON.stringify(rows[0]?.itemMetadata)).toBe('{"__proto__":"1","constructor":"2"}');
  });

  test("a metadata object is spread without overwriting a column", async () => {
    const metadata = { order: 2, split: "inner" };
    for (const cell of [metadata, JSON.stringify(metadata)]) {
      expect((await rowOf({ split: "outer", metadata: cell }))?.metadata).toEqual({
        split: "outer",
        order: 2,
        "metadata.split": "inner",
      });
    }
    expect((await rowOf({ metadata: "a note" }))?.metadata).toEqual({ metadata: "a note" });
  });

  test("what describes one model's answer is not the item's", async () => {
    const item = { question_order: 1, reasoning_type: "belief", correct_option: "A" };
    const answer = { isCorrect: true, reward: 1, latency_ms: 5, "Total Tokens": 9, f1_score: 1 };
    expect((await rowOf({ ...item, ...answer }))?.itemMetadata).toEqual(item);
  });
});
