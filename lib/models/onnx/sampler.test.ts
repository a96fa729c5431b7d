import { expect, it } from "vitest";
import { sampleSeed } from "#lib/strategies/sample-seed.ts";
import { createSampler } from "./sampler.ts";

const LOGITS = Float32Array.from([0.15, 0.5, 0, 0.05, 0.3], Math.log);
const DRAWS = 10_000;

it.each([
  [0, 1, [0, 1, 0, 0, 0]],
  [1, 1, [0.15, 0.5, 0, 0.05, 0.3]],
  [0.5, 1, [0.062, 0.685, 0, 0.007, 0.247]],
  [1, 0.7, [0, 0.625, 0, 0, 0.375]],
  [1, 1e-9, [0, 1, 0, 0, 0]],
])("temperature %d with top-p %d draws tokens at the rates %j", (temperature, topP, rates) => {
  const tokens = Array.from({ length: DRAWS }, (_, position) =>
    createSampler({ temperature, topP }, sampleSeed(0, position, 0))(LOGITS),
  );
  for (const [token, rate] of rates.entries()) {
    const seen = tokens.filter((drawn) => drawn === token).length / DRAWS;
    expect(Math.abs(seen - rate)).toBeLessThanOrEqual(rate === 0 ? 0 : 0.015);
  }
});

it.each([0, 1])("refuses scores that overflowed, at temperature %d", (temperature) => {
  const sample = createSampler({ temperature, topP: 0.9 }, 0);
  expect(() => sample(Float32Array.of(Number.NaN, Number.NaN))).toThrow("overflowed");
  expect(() => sample(Float32Array.of(1, Number.NaN))).toThrow("overflowed");
  expect(() => sample(Float32Array.of(1, Number.POSITIVE_INFINITY))).toThrow("overflowed");
});
