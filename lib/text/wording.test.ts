import { expect, test } from "vitest";
import { countOf, shorten } from "./wording.ts";

test("only a count of one takes the singular", () => {
  const counted = [0, 1, 1200].map((count) => countOf(count, "story", "stories"));
  expect(counted).toEqual(["0 stories", "1 story", "1,200 stories"]);
});

test("a text that fits is left as it is", () => {
  expect(shorten("🎁🎁", 2)).toBe("🎁🎁");
});

test("a text is never cut in the middle of a character", () => {
  expect(shorten("a🎁🎁", 2)).toBe("a🎁…");
});
