import { expect, test } from "vitest";
import { cohensKappa } from "./agreement.ts";
import { bootstrapInterval } from "./bootstrap.ts";
import { mcnemarExact, pairedDifference } from "./paired.ts";

// The values are those of statsmodels' tests.
test("McNemar's exact p is the published one", () => {
  expect(mcnemarExact(121, 59) / 4.4344e-6).toBeCloseTo(1, 4);
  expect(mcnemarExact(10, 30)).toBeCloseTo(0.002221, 6);
});

test("McNemar's p is 1 for an even split, however many pairs", () => {
  expect(mcnemarExact(0, 0)).toBe(1);
  expect(mcnemarExact(5000, 5000)).toBe(1);
});

test("Cohen's kappa is the published one", () => {
  const table = [
    [0, 4, 1],
    [0, 8, 0],
    [0, 1, 5],
  ];
  const pairs = table.flatMap((row, first) =>
    row.flatMap((count, second) => Array(count).fill([`${first}`, `${second}`])),
  );
  expect(cohensKappa(pairs)).toBeCloseTo(0.484163, 6);
  expect(cohensKappa([["a", "a"]])).toBeNull();
});

test("a paired interval is t times the clustered error of the differences", () => {
  const pairs = ["111", "110", "000", "100"].flatMap((scores, story) =>
    Array.from(scores, (other) => ({ story: `${story}`, base: 0, other: Number(other) })),
  );
  const { value, interval, stories } = pairedDifference(pairs);
  expect({ value, stories }).toEqual({ value: 0.5, stories: 4 });
  expect(interval.low).toBeCloseTo(0.5 - 3.182446 * 0.215166, 5);
  expect(interval.high).toBe(1);
});

test("two runs that never differ on a few stories are not shown as certainly equal", () => {
  const pairs = ["a", "b", "c", "d"].map((story) => ({ story, base: 1, other: 1 }));
  expect(pairedDifference(pairs).interval.high).toBeGreaterThan(0.3);
});

test("the bootstrap of a mean nears the normal interval, and repeats from its seed", () => {
  const clusters = Array.from({ length: 400 }, (_, index) => [index % 2]);
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const interval = bootstrapInterval(clusters, mean, 3);
  expect(interval.low).toBeCloseTo(0.451, 2);
  expect(interval.high).toBeCloseTo(0.549, 2);
  expect(bootstrapInterval(clusters, mean, 3)).toEqual(interval);
});
