import fc from "fast-check";
import { expect, test } from "vitest";
import { median } from "./median.ts";
import { clusteredRate, clusteredStandardError, criticalValue, wilsonInterval } from "./rate.ts";

// Newcombe 1998, Statistics in Medicine 17:857.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("Wilson's interval for %i of %i is the published one", (hits, n, low, high) => {
  const interval = wilsonInterval(hits / n, n);
  expect(interval.low).toBeCloseTo(low, 4);
  expect(interval.high).toBeCloseTo(high, 4);
});

test("the clustered standard error equals a worked example", () => {
  const stories = [3, 2, 0, 1].map((hits) => ({ hits, n: 3 }));
  expect(clusteredStandardError(stories)).toBeCloseTo(0.215166, 6);
  expect(criticalValue(stories.length)).toBeCloseTo(3.182446, 5);
});

test("asking every question five times over does not narrow the interval", () => {
  const once = [1, 1, 1, 0, 1, 0, 1, 1].map((hits) => ({ hits, n: 1 }));
  const fiveTimes = once.map(({ hits }) => ({ hits: hits * 5, n: 5 }));
  expect(clusteredRate(fiveTimes).interval.low).toBeCloseTo(clusteredRate(once).interval.low, 10);
});

test("one story gives a rate but no interval, and none gives no rate", () => {
  expect(clusteredRate([{ hits: 1, n: 4 }])).toMatchObject({ value: 0.25, interval: null });
  expect(clusteredRate([])).toMatchObject({ value: null, interval: null });
});

test("an interval holds its rate, has width, and stays within 0 to 1", () => {
  const cluster = fc.integer({ min: 1, max: 6 }).chain((n) => {
    return fc.record({ n: fc.constant(n), hits: fc.integer({ min: 0, max: n }) });
  });
  const holds = fc.property(fc.array(cluster, { minLength: 2 }), (clusters) => {
    const { value, interval } = clusteredRate(clusters);
    expect(interval.low).toBeGreaterThanOrEqual(0);
    expect(interval.low).toBeLessThanOrEqual(value);
    expect(interval.high).toBeGreaterThanOrEqual(value);
    expect(interval.high).toBeLessThanOrEqual(1);
    expect(interval.high).toBeGreaterThan(interval.low);
  });
  fc.assert(holds, { seed: 1 });
});

test("the median sorts by number, and averages the middle pair", () => {
  expect(median([100, 9, 20])).toBe(20);
  expect(median([100, 9, 20, 1])).toBe(14.5);
  expect(median([])).toBeNull();
});
