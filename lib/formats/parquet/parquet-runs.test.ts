import type { SchemaTree } from "hyparquet";
import { expect, test } from "vitest";
import { type PageHeader, requireSoundRuns } from "./parquet-runs.ts";

const HEADER = { data_page_header: { num_values: 3, encoding: "RLE_DICTIONARY" } } as PageHeader;
const REQUIRED = { element: { repetition_type: "REQUIRED" } } as SchemaTree;

function check(...bytes: number[]): void {
  requireSoundRuns(Buffer.from(bytes), HEADER, [REQUIRED, REQUIRED]);
}

test("a run may not be far longer than its page", () => {
  expect(() => check(1, 6, 0)).not.toThrow();
  expect(() => check(1, 0xfe, 0xff, 0xff, 0xff, 0x0f, 0)).toThrow("a page is damaged");
  expect(() => check(0, 0xff, 0xff, 0xff, 0xff, 0x0f)).toThrow("a page is damaged");
});
