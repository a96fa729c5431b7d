import { expect, test } from "vitest";
import { parquetOf, read } from "./testing/files.ts";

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
