import { expect, test } from "vitest";
import { groupCompanions } from "./companions.ts";

test("companions join their file in any order, and only within one folder", () => {
  const paths = ["a.trace", "x/attitude.json", "a.txt", "x/a.trace", "x/meta_data.json", "b.csv"];
  expect(groupCompanions(paths, String)).toEqual([
    { file: "a.txt", companions: ["a.trace"] },
    { file: "x/a.trace", companions: [] },
    { file: "x/meta_data.json", companions: ["x/attitude.json"] },
    { file: "b.csv", companions: [] },
  ]);
});
