import { expect, test } from "vitest";
import type { Run } from "#lib/schema/run.ts";
import { groupByDataset, runsShownWith } from "./run-groups.ts";

function runOn(id: string, year: number, settings: object | null): Run {
  return { id, dataset: { id, name: id }, createdAt: String(year), settings } as Run;
}

const RUNS = [
  runOn("old match", 2021, { decrypto: {} }),
  runOn("stories", 2022, null),
  runOn("new match", 2023, { decrypto: {} }),
];
const idsOf = (runs: Run[]) => runs.map(({ id }) => id);

test("matches of Decrypto are one group, though each has a dataset of its own", () => {
  expect(groupByDataset(RUNS).map(({ dataset, runs }) => [dataset.name, idsOf(runs)])).toEqual([
    ["Decrypto", ["new match", "old match"]],
    ["stories", ["stories"]],
  ]);
  expect(idsOf(runsShownWith("old match", RUNS))).toEqual(["old match", "new match"]);
  expect(idsOf(runsShownWith("stories", RUNS))).toEqual(["stories"]);
});
