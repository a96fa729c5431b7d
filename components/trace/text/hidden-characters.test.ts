import { expect, it } from "vitest";
import { findHiddenStretches } from "./hidden-characters.ts";

function marksOf(text: string): string[] {
  return findHiddenStretches(text).map(({ mark, start, end }) => mark || "·".repeat(end - start));
}

it("leaves words, in any script, and single spaces between them unmarked", () => {
  expect(marksOf("Zoë saw 钥匙 في 🧺.")).toEqual([]);
});

it("marks leading, repeated and trailing spaces", () => {
  expect(marksOf(" a  b \nc ")).toEqual(["·", "··", "·", "↵", "·"]);
});

it.each([
  ["\t", "→"],
  ["\r", "CR"],
  ["\u0007", "U+0007"],
  ["\u00a0", "NBSP"],
  ["\u200b", "ZWSP"],
  ["\u202e", "RLO"],
  ["\u2028", "U+2028"],
  ["\u3164", "U+3164"],
  ["\ud83e", "U+D83E"],
  ["\u{e0041}", "U+E0041"],
])("shows %j as %s", (character, mark) => {
  expect(marksOf(`a${character}b`)).toEqual([mark]);
});
