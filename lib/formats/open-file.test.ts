import { truncateSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { FREE_EXPANSION_BYTES, MAX_FILE_BYTES, MAX_RECORD_BYTES, MEGABYTE } from "./limits.ts";
import { fileOf, parquetOf, read, readAll, scratchFolder } from "./testing/files.ts";

const HEADER = "story,question\n";
const RECORD = '{"story": "s", "question": "q"}';

test.each<[string, string | Uint8Array, string]>([
  ["a.csv", "story,label\ns,x", 'a.csv: no "question" column. Found: story, label.'],
  ["a.csv", "Dear all,\nhello", 'a.csv: no "story" column. Found: Dear all'],
  ["a.csv", `${HEADER}s,q\n\n ,q`, "a.csv, row 4: the story is empty"],
  ["a.csv", `${HEADER}"s\r\ns",q\ns,`, "a.csv, row 3 (line 4): the question is empty"],
  ["a.csv", `sep=,\n${HEADER}s,`, "a.csv, row 2 (line 3): the question is empty"],
  ["a.csv", `${HEADER}s,q\n"s,q\ns,q`, "a.csv, row 3: a quote opens here"],
  ["a.csv", `${HEADER}"s,q\n"s",q`, "a.csv, row 2: a quote opens here"],
  ["a.csv", '"story,question\ns,q', "a.csv: found no header row"],
  ["a.csv", `${HEADER}s,s,q`, "row 2: the header has 2 columns but this row has 3"],
  ["a.csv", `${HEADER}s`, "row 2: the header has 2 columns but this row has 1"],
  ["a.csv", "story,question,n,n\ns,q,1,2", 'row 1: two columns are named "n"'],
  ["a.csv", "story,question,story\ns,q,s", 'two columns are named "story"'],
  ["a.csv", "story,question,response,completion", 'both "response" and "completion" could be'],
  ["a.csv", HEADER, "a.csv: there is a header but no rows"],
  ["a.csv", "", "a.csv: the file is empty"],
  ["a.csv", "\uFEFF \n", "a.csv: the file is empty"],
  ["a.csv", Buffer.from(`${HEADER}s,q\nZo\xEB,q`, "latin1"), "line 3: this is not valid UTF-8"],
  ["a.csv", Buffer.from(`${HEADER}s,é`).subarray(0, -1), "--encoding"],
  ["a.csv", Buffer.from(HEADER, "utf16le"), "--encoding utf-16le"],
  ["a.gz", gzipSync(HEADER).subarray(0, -9), "a.gz: this gzip file is damaged or cut short"],
  ["a.gz", gzipSync(parquetOf([{ story: "s" }])), "only text is read out of a gzip file"],
  ["a.xls", Buffer.from("d0cf11e0a1b11ae1", "hex"), "a.xls: this is an old Excel workbook"],
  ["a.png", Buffer.from("\x89PNG\r\n\x1A\n\0\0", "latin1"), "a.png: this is a binary file"],
  ["a.jsonl", `${RECORD}\n\n{"story": "s`, "a.jsonl, line 3: this is not valid JSON"],
  ["a.jsonl", `{"story": "s\n${RECORD}`, "a.jsonl, line 1: this is not valid JSON"],
  ["a.jsonl", `${RECORD}\n{"story": "s"}`, 'line 2: no "question" column. Found: story.'],
  ["a.jsonl", `${RECORD}\nnull`, "line 2: this is not a JSON object"],
  ["a.jsonl", RECORD.replace("}", ', "output": ["a", "b"]}'), 'line 1: "output" holds a list'],
  ["a.json", "[]", "a.json: there are no records"],
  ["a.json", "[1]", 'line 1: found "1" where a record should start'],
  ["a.json", `[\n${RECORD},\n{"story": 1, "question": null}]`, "record 2 (line 3): the question"],
  ["a.json", `[\n${RECORD},\n{"story":`, "line 3: the record that starts here is never closed"],
  ["a.json", `[\n{\n"story": "s,\n}]`, "line 3: this is not valid JSON"],
  ["a.json", `[${RECORD},`, 'the array has no closing "]"'],
])("a bad file is refused with its place and cause (%#)", async (name, content, message) => {
  await expect(read(name, content)).rejects.toMatchObject({
    code: "bad-file",
    message: expect.stringContaining(message),
  });
});

test("a fault far into a file is placed exactly", async () => {
  const rows = HEADER + "é story,q\n".repeat(60_000);
  await expect(read("a.csv", `${rows}"s,q`)).rejects.toThrow("row 60002: a quote opens");
  const invalid = Buffer.concat([Buffer.from(rows), Buffer.from([0xff])]);
  await expect(read("a.csv", invalid)).rejects.toThrow("line 60002: this is not valid UTF-8");
});

test("a folder, a missing file and an unknown encoding are named as such", async () => {
  await expect(readAll({ path: scratchFolder, name: "runs" })).rejects.toThrow(
    "runs: this is a folder",
  );
  const missing = { path: path.join(scratchFolder, "gone"), name: "gone" };
  await expect(readAll(missing)).rejects.toThrow("gone: there is no such file");
  const file = { ...fileOf("a.csv", HEADER), encoding: "klingon" };
  await expect(readAll(file)).rejects.toThrow('"klingon" is not a known encoding');
});

test.each<[string, () => string]>([
  ["a line", () => `{"story": "${"x".repeat(MAX_RECORD_BYTES)}`],
  ["an array's record", () => `[{"story": "${"x".repeat(MAX_RECORD_BYTES)}`],
  ["a cell", () => `${HEADER}"${"x".repeat(MAX_RECORD_BYTES + 10)}`],
  ["a row of delimiters", () => HEADER + ",".repeat(5_000_000)],
  ["nesting", () => `{"story": ${"[".repeat(100)}${"]".repeat(100)}}`],
  ["a header", () => `story,question${",x".repeat(2000)}\n`],
])("%s past its limit is too large", async (_, content) => {
  await expect(read("a", content())).rejects.toMatchObject({ code: "too-large" });
});

test("a file past the limit is refused, on disk or once unpacked", async () => {
  const sparse = fileOf("a.csv", HEADER);
  truncateSync(sparse.path, MAX_FILE_BYTES + 1);
  await expect(readAll(sparse)).rejects.toThrow("over the limit of 4 GB");
  const members = Array(FREE_EXPANSION_BYTES / MEGABYTE + 1).fill(gzipSync(Buffer.alloc(MEGABYTE)));
  await expect(read("a.gz", Buffer.concat(members))).rejects.toThrow("would unpack to over 512 MB");
});
