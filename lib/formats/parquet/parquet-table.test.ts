import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parquetOf, read } from "../testing/files.ts";

const ROW = { story: "Mina leaves.", question: "Who left?" };

test("a Parquet file is a plain table, whose values all fit into JSON", async () => {
  const rows = [2n, 2n ** 60n + 1n].map((count) => ({ ...ROW, count, when: new Date(0) }));
  const opened = await read("rows", parquetOf(rows));
  expect(opened.format).toBe("parquet");
  expect(opened.rows.map((row) => row.metadata)).toEqual([
    { count: 2, when: "1970-01-01T00:00:00.000Z" },
    { count: "1152921504606846977", when: "1970-01-01T00:00:00.000Z" },
  ]);
});

test("rows are counted across row groups", async () => {
  const rows = [ROW, ROW, ROW, { ...ROW, question: "" }];
  await expect(read("a.parquet", parquetOf(rows, 2))).rejects.toThrow(
    "a.parquet, row 4: the question is empty",
  );
});

test("a file that was cut short says so", async () => {
  await expect(read("a.parquet", parquetOf([ROW]).slice(0, -9))).rejects.toMatchObject({
    code: "bad-file",
    message: expect.stringMatching(/^a\.parquet: this Parquet file cannot be read.*cut short/),
  });
});

test("nested columns that pyarrow spread over many pages keep to their rows", async () => {
  const content = readFileSync(new URL("../fixtures/pyarrow.parquet", import.meta.url));
  const { rows } = await read("a", content);
  expect(rows.map(({ story, metadata }) => [story, metadata])).toEqual(
    Array.from({ length: 40 }, (_, n) => [
      `Mina leaves ${n}.`,
      { extra: { n, tags: n % 2 === 0 ? ["a"] : [] } },
    ]),
  );
});

test.each([
  [2, "more rows than the footer says"],
  [4, "fewer rows than the footer says"],
])("a footer that claims %i of three rows is refused", async (claimed, message) => {
  const content = Buffer.from(parquetOf([ROW, ROW, ROW]));
  // In the footer, a count is a field's mark and then twice the number.
  const changed = content
    .toString("latin1")
    .replaceAll("\x16\x06", `\x16${String.fromCharCode(claimed * 2)}`);
  await expect(read("a", Buffer.from(changed, "latin1"))).rejects.toThrow(message);
});

test("a footer that claims a list of millions is refused before the list is made", async () => {
  const footer = "\x15\x02\x19\xFC\xFF\xFF\xFF\x0F\0\0";
  const content = Buffer.from(`PAR1${footer}\x0A\0\0\0PAR1`, "latin1");
  await expect(read("a", content)).rejects.toMatchObject({ code: "too-large" });
});
