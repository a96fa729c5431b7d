import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeFormula, unescapeFormula } from "./formula-escape.ts";

test.for([
  "=1+1",
  "+1",
  "-1+1",
  "-",
  "@A1",
  "\tx",
  "\rx",
  " =1",
  "\n=1",
  "＝1",
  "＋1",
  "－1",
  "＠A1",
])("%j gets an apostrophe", (text) => expect(escapeFormula(text)).toBe(`'${text}`));

test.for(["-5", "-0.25", "-1e-7", "a=b", "'tis"])("%j is left alone", (text) =>
  expect(escapeFormula(text)).toBe(text),
);

test("a NUL is shown, so that it cannot hide a formula", () => {
  expect(escapeFormula("\0=1+1")).toBe("␀=1+1");
});

test("any text comes back exactly", () => {
  const text = fc.string({ unit: fc.constantFrom(..."'=-5. \t\0␀␛e") });
  const property = fc.property(text, (value) => unescapeFormula(escapeFormula(value)) === value);
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
