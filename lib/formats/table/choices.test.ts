import fc from "fast-check";
import { expect, test } from "vitest";
import { parseChoices } from "./choices.ts";

test.for<unknown>([
  ["red box", "jar"],
  ["A. red box", "B. jar"],
  ["red box", "jar", null, null],
  [
    { label: "A", text: "red box" },
    { label: "B", text: "jar" },
  ],
  { B: "jar", A: "red box", C: null },
  { text: ["red box", "jar"], label: ["A", "B"] },
  '["red box", "jar"]',
  "['red box', \"jar\"]",
  "['red box', 'jar', nan, None]",
  "['red box'\n 'jar']",
  "('red box', 'jar')",
  "{'A': 'red box', 'B': 'jar'}",
  "[red box, jar]",
  "A. red box, B. jar",
  "(a) red box (b) jar",
  "A) red box\r\nB) jar",
  "(red box; jar)",
  "(red box or jar)",
  "(red box / jar)",
  "red box | jar",
  "red box, jar",
  "red box;jar;",
])("%j gives two options", (value) => {
  expect(parseChoices(value)).toEqual(["red box", "jar"]);
});

test.each([
  ["A. yes, at once, B. no; never", ["yes, at once", "no; never"]],
  ["A. at 9 A.M., B. at noon", ["at 9 A.M.", "at noon"]],
  ["A. plan A. or none, B. plan C.", ["plan A. or none", "plan C."]],
  ["tea, hot | milk or cream", ["tea, hot", "milk or cream"]],
  ["box, jar, or tin", ["box", "jar", "tin"]],
  ["1,000 or 2,000", ["1,000", "2,000"]],
  ["['None', 'nan, None']", ["None", "nan, None"]],
  ["[True, False]", ["True", "False"]],
  [
    ["A. Lincoln", "Grant"],
    ["A. Lincoln", "Grant"],
  ],
  [
    [0, true],
    ["0", "true"],
  ],
])("%j is split only between its options", (value, options) => {
  expect(parseChoices(value)).toEqual(options);
});

test.for<unknown>(["just one", 4, ["box", null, "jar"], { A: "box", C: "jar" }, "['box', 'ja"])(
  "%j is no list of options",
  (value) => {
    expect(parseChoices(value)).toBeNull();
  },
);

test("any words survive every way of listing them", () => {
  const option = fc.stringMatching(/^[a-z]{3,8}([ _][a-z]{3,8})?$/);
  fc.assert(
    fc.property(fc.array(option, { minLength: 2, maxLength: 26 }), (options) => {
      const lettered = options.map((text, index) => `${String.fromCharCode(65 + index)}. ${text}`);
      const spellings = [JSON.stringify(options), lettered.join(", "), `(${options.join("; ")})`];
      for (const text of spellings) expect(parseChoices(text)).toEqual(options);
    }),
    { seed: 1 },
  );
});
