import fc from "fast-check";
import { expect, it } from "vitest";
import { cutAtMarks } from "#components/trace/text/output-places.ts";
import type { Mark } from "#lib/schema/label.ts";
import type { Span } from "#lib/schema/record.ts";
import { LONGEST_QUOTE, markOn, markOnWords, partOfMark, withMarkToggled } from "./marks.ts";

function step(text: string, start: number, call = 0): Span {
  return { text, call, start, end: start + [...text].length };
}

it("counts a mark's offsets in code points", () => {
  const mark = markOn(step("🧺 moved", 4), "wrong");
  expect(mark).toMatchObject({ start: 4, end: 11, quote: "🧺 moved" });
});

it("quotes only the start of a very long step", () => {
  const mark = markOn(step(`a${"🧺".repeat(3 * LONGEST_QUOTE)}`, 0), "first-error");
  expect(mark.quote).toBe(`a${"🧺".repeat(LONGEST_QUOTE - 1)}`);
  expect(mark.end).toBe(LONGEST_QUOTE);
});

it("finds a mark again in its own call, after the steps were split differently", () => {
  const mark = markOn(step("Ana left. Bo stayed.", 10, 1), "first-error");
  const steps = [step("Other call", 10), step("0123456789", 0, 1), step("Ana left.", 10, 1)];
  expect(partOfMark(steps, mark)).toBe(2);
  expect(partOfMark(steps.slice(0, 2), mark)).toBeNull();
});

it("keeps one first error, calls no step both right and wrong, and leaves marked words alone", () => {
  const [first, second] = [step("Ana left.", 0), step("Bo stayed.", 10)];
  const listed = (marks: Mark[]) => marks.map(({ kind, start }) => `${kind} ${start}`);
  let marks = [markOn(step("Ana", 0), "span")];
  marks = withMarkToggled(marks, first, "first-error");
  marks = withMarkToggled(marks, first, "wrong");
  marks = withMarkToggled(marks, second, "first-error");
  expect(listed(marks)).toEqual(["span 0", "wrong 0", "first-error 10"]);
  marks = withMarkToggled(marks, first, "right");
  marks = withMarkToggled(marks, second, "first-error");
  expect(listed(marks)).toEqual(["span 0", "right 0"]);
});

it("quotes, and draws as marked, just the code points between a mark's offsets", () => {
  const unit = fc.constantFrom("a", "灯", " ", "\r\n", "👨🏻‍🚒", "e\u0301");
  const property = fc.property(fc.string({ unit }), fc.nat(20), fc.nat(20), (text, start, size) => {
    const slice = (from: number, to: number) => [...text].slice(from, to).join("");
    const mark = markOnWords([text], { call: 0, start, end: start + size });
    expect(mark?.quote ?? "").toBe(slice(start, start + size).trim());
    if (!mark) return;
    expect(slice(mark.start, mark.end)).toBe(mark.quote);
    const drawn = cutAtMarks(text, { call: 0, start: 0 }, [mark]).filter((one) => one.isMarked);
    expect(drawn.map((piece) => text.slice(piece.start, piece.end))).toEqual([mark.quote]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
