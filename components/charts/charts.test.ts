import fc from "fast-check";
import { expect, test } from "vitest";
import { describeRate, formatPercent } from "./rate-text.ts";
import { spreadLabels } from "./spread-labels.ts";

test("labels that fit never collide or leave the chart", () => {
  const positions = fc.array(fc.integer({ min: 0, max: 200 }), { maxLength: 7 });
  const property = fc.property(positions, (wanted) => {
    const placed = spreadLabels(wanted, 30, 0, 200).toSorted((a, b) => a - b);
    return placed.every((y, index) => y >= (placed[index - 1] ?? -30) + 30 && y <= 200);
  });
  fc.assert(property, { seed: 1 });
});

test("labels with room stay beside their lines", () => {
  expect(spreadLabels([150, 10, 80], 30, 0, 200)).toEqual([150, 10, 80]);
});

test("rounding never turns nearly all into all, or a few into none", () => {
  expect([0, 0.001, 0.999, 1].map(formatPercent)).toEqual(["0%", "1%", "99%", "100%"]);
});

test("a rate with nothing graded is not called 0%", () => {
  const rate = { hits: 0, n: 0, stories: 0, value: null, interval: null };
  expect(describeRate(rate)).not.toContain("%");
});
