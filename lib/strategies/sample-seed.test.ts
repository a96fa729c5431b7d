import { expect, it } from "vitest";
import { Seed } from "#lib/schema/model.ts";
import { sampleSeed } from "./sample-seed.ts";

const seeds = [0, 1, 2, 2 ** 31 - 1].flatMap((run) =>
  Array.from({ length: 1000 }, (_, index) => sampleSeed(run, index >> 2, index & 3)),
);

it("gives neighbouring runs, items and samples different, valid seeds", () => {
  expect(new Set(seeds).size).toBe(seeds.length);
  expect(seeds.filter((seed) => !Seed.safeParse(seed).success)).toEqual([]);
});

it("sets each of 31 bits about half the time", () => {
  for (let bit = 0; bit < 31; bit++) {
    expect(seeds.filter((seed) => (seed >> bit) & 1).length / seeds.length).toBeCloseTo(0.5, 1);
  }
});
