import fc from "fast-check";
import { expect, test } from "vitest";
import { filterBeliefs, normalised } from "./posterior.ts";

const seen = (...chances: number[]) => ({ perceived: 1, logLikelihoods: chances.map(Math.log) });
const near = (...rows: number[][]) => rows.map((row) => row.map((one) => expect.closeTo(one, 12)));

test("with no drift it is Bayes' rule", () => {
  // 0.6 : 0.2, and then 0.6 × 0.1 : 0.2 × 0.9.
  expect(filterBeliefs([seen(0.6, 0.2), seen(0.1, 0.9)], 0)).toEqual(
    near([3 / 4, 1 / 4], [1 / 4, 3 / 4]),
  );
});

test("a missed sentence changes nothing, and a doubtful one goes part of the way", () => {
  const missed = { ...seen(0.001, 0.9), perceived: 0 };
  const doubtful = { ...seen(0.1, 0.9), perceived: 0.5 };
  expect(filterBeliefs([seen(0.6, 0.2), missed, doubtful], 0)).toEqual(
    near([3 / 4, 1 / 4], [3 / 4, 1 / 4], [1 / 2, 1 / 2]),
  );
});

test("very unlikely sentences do not underflow", () => {
  expect([normalised([-5000, -5000 - Math.log(3)])]).toEqual(near([3 / 4, 1 / 4]));
});

test("shares always sum to one", () => {
  const sentence = fc.record({
    perceived: fc.double({ min: 0, max: 1, noNaN: true }),
    logLikelihoods: fc.array(fc.double({ min: -900, max: 0, noNaN: true }), {
      minLength: 3,
      maxLength: 3,
    }),
  });
  fc.assert(
    fc.property(fc.array(sentence), (evidence) => {
      for (const shares of filterBeliefs(evidence, 0.1)) {
        expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(1, 9);
      }
    }),
    { seed: 9 },
  );
});
