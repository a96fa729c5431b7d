import fc from "fast-check";
import { expect, test } from "vitest";
import { DisplayName, nameKey } from "./access.ts";

test.each([
  ["Ada Lovelace", " ada   LOVELACE "],
  ["Zoë", "ZOE\u0308"],
  ["Strauß", "STRAUSS"],
  ["Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"],
  ["Ada", "Ａｄａ"],
  ["Ada", "A\u200Bda"],
])("%j and %j are one name", (a, b) => {
  expect(nameKey(a)).toBe(nameKey(b));
});

test("an accent makes another name", () => {
  expect(nameKey("Zoë")).not.toBe(nameKey("Zoe"));
});

test("capitals never make another name", () => {
  const sameInCapitals = (name: string) => nameKey(name) === nameKey(name.toUpperCase());
  fc.assert(fc.property(fc.string({ unit: "grapheme" }), sameInCapitals), { seed: 1 });
});

test.each(["", " \u200B ", "Ada\nBo", "Ada\0", "\uD800", "\u202Eada", "a".repeat(61)])(
  "%j is not a name",
  (name) => expect(DisplayName.safeParse(name).success).toBe(false),
);

test.each(["李雷", "O'Brien", "👨🏻‍🚒", "<b>Bo</b>"])("%j is a name", (name) => {
  expect(DisplayName.parse(name)).toBe(name);
});
