import { expect, test } from "vitest";
import type { Rate } from "#lib/schema/rate.ts";
import type { Run } from "#lib/schema/run.ts";
import { BELIEF_QUESTIONS } from "./check-rates.ts";
import { runLooks } from "./run-looks.ts";
import { sliceKeys, sliceTable } from "./run-rates.ts";
import { isToldBySize, sizeLines } from "./run-sizes.ts";
import { parseOrder, sortRuns } from "./table/run-order.ts";

function runOf(name: string, value: number | null, slices: Record<string, string[]> = {}): Run {
  const accuracy: Rate = { hits: 0, n: 0, stories: 0, value, interval: null };
  const summary = {
    accuracy,
    slices: Object.entries(slices).map(([key, values]) => ({
      key,
      values: values.map((entry) => ({ value: entry, accuracy })),
    })),
  };
  return { id: name, name, summary } as Run;
}

test("an ungraded run comes last in either direction, never as 0%", () => {
  const runs = [runOf("ungraded", null), runOf("high", 0.9), runOf("zero", 0)];
  const names = (sort: string) =>
    sortRuns(runs, parseOrder(sort, "accuracy"), BELIEF_QUESTIONS).map((run) => run.name);
  expect(names("accuracy")).toEqual(["zero", "high", "ungraded"]);
  expect(names("-accuracy")).toEqual(["high", "zero", "ungraded"]);
});

test("an unknown order in the address means best first", () => {
  expect(parseOrder("constructor", "accuracy")).toEqual({ key: "accuracy", descending: true });
});

test("the depth of belief is the first slice offered", () => {
  const run = runOf("a", 1, { "meta.border": ["x"], "meta.question_order": ["1"] });
  expect(sliceKeys([run])).toEqual(["meta.question_order", "meta.border"]);
});

test("slice values sort as numbers, and a value that a run lacks is a gap", () => {
  const runs = [runOf("a", 1, { "meta.n": ["10", "-1"] }), runOf("b", 1, { "meta.n": ["2"] })];
  const { columns, series } = sliceTable(runs, "meta.n", () => "plain");
  expect(columns).toEqual(["-1", "2", "10"]);
  expect(series[1]?.points.map((point) => point?.href)).toEqual([
    undefined,
    "/traces?run=b&meta.n=2",
    undefined,
  ]);
});

test("a series is one line from small to large, and a second run of a size is not lost", () => {
  const sized = (name: string, parameters: number): Run => ({
    ...runOf(name, 1),
    size: { parameters, series: "Model" },
  });
  const lines = sizeLines([sized("large", 7e9), sized("small", 5e8), sized("again", 7e9)]);
  expect(lines.map(({ label, runs }) => [label, runs.map((run) => run.name)])).toEqual([
    ["Model", ["small", "again"]],
    ["Model (2)", ["large"]],
  ]);
});

test("a run has its line's look or one of its own, however the table is sorted", () => {
  const sized = (name: string, parameters: number): Run => ({
    ...runOf(name, 1),
    size: { parameters, series: "Model" },
  });
  const unsized = (name: string): Run => ({ ...runOf(name, 1), size: null });
  const runs = [unsized("b"), sized("large", 7e9), unsized("a"), sized("small", 5e8)];
  expect(runs.map(runLooks(runs).of)).toEqual([2, 0, 1, 0]);
  expect(runs.map(runLooks(runs.toReversed()).of)).toEqual([2, 0, 1, 0]);
});

test("runs are charted by size, unless nearly all of them are one size", () => {
  const linesOf = (...sizes: number[]) =>
    sizeLines(
      sizes.map((parameters, index) => ({
        ...runOf(`run ${index}`, 1),
        size: { parameters, series: `series ${index}` },
      })),
    );
  expect(isToldBySize(linesOf(1, 7))).toBe(true);
  expect(isToldBySize(linesOf(1, 7, 7, 7, 7))).toBe(false);
});
