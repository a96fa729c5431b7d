import { expect, test } from "vitest";
import { readLabel } from "./judge.ts";

test.each([
  ["<reason>It is no shortcut.</reason>\n<label> Genuine. </label>", "genuine"],
  ["<label>gap</label> On reflection: <label>mistaken", "mistaken"],
  ["<label>not genuine</label>", null],
  ["<label>shortcut or mistaken</label>", null],
  ["It looks genuine.", null],
])("%j is read as %s", (output, label) => {
  expect(readLabel(output)).toBe(label);
});
