import fc from "fast-check";
import { expect, it } from "vitest";
import { cutIntoPieces } from "./text-pieces.ts";

const HALF_CHARACTER = /\p{Cs}/u;

it("cuts after a line where it can", () => {
  expect(cutIntoPieces("ab\ncd\nefghijkl", 7)).toEqual(["ab\ncd\n", "efghijk", "l"]);
});

it("loses nothing and halves no character", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "\n", "🧺"), maxLength: 60 });
  const property = fc.property(text, fc.integer({ min: 2, max: 9 }), (whole, length) => {
    const pieces = cutIntoPieces(whole, length);
    expect(pieces.join("")).toBe(whole);
    for (const piece of pieces) {
      expect(piece.length).toBeLessThanOrEqual(length);
      expect(piece).not.toMatch(HALF_CHARACTER);
    }
  });
  fc.assert(property, { seed: 1 });
});
