import { expect, it } from "vitest";
import type { Step } from "#lib/schema/record.ts";
import { firstErrorAt, LONGEST_QUOTE, stepOfMark } from "./marks.ts";

function step(text: string, start: number, call = 0): Step {
  return { text, call, start, end: start + [...text].length, marker: null, status: null };
}

it("counts a mark's offsets in code points", () => {
  expect(firstErrorAt(step("🧺 moved", 4))).toMatchObject({ start: 4, end: 11, quote: "🧺 moved" });
});

it("quotes only the start of a very long step", () => {
  const mark = firstErrorAt(step(`a${"🧺".repeat(3 * LONGEST_QUOTE)}`, 0));
  expect(mark.quote).toBe(`a${"🧺".repeat(LONGEST_QUOTE - 1)}`);
  expect(mark.end).toBe(LONGEST_QUOTE);
});

it("finds a mark again in its own call, after the steps were split differently", () => {
  const mark = firstErrorAt(step("Ana left. Bo stayed.", 10, 1));
  const steps = [step("Other call", 10), step("0123456789", 0, 1), step("Ana left.", 10, 1)];
  expect(stepOfMark(steps, mark)).toBe(2);
  expect(stepOfMark(steps.slice(0, 2), mark)).toBeNull();
});
