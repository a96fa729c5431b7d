import { describe, expect, it } from "vitest";
import { hasSharedData } from "#lib/testing/shared-data.ts";
import { answerSlice, engineFigures, SLICES, shareMatchingGold } from "./engine.ts";

describe.skipIf(!hasSharedData)("derived answers on public benchmarks", () => {
  it.each([
    ["hiTomGenerated", 1000, 1],
    ["tomiBelowSecond", 1000, 1],
    ["tomiFixed", 496, 0.99],
    ["exploreTom", 491, 0.95],
    ["exploreTomOfTomRl", 775, 0.95],
    ["paraphrasedBelowSecond", 392, 0.9],
  ] as const)("match gold on %s (n = %i) at a rate of at least %d", async (name, n, target) => {
    const outcomes = await answerSlice(SLICES[name]);
    expect(outcomes).toHaveLength(n);
    expect(shareMatchingGold(outcomes)).toBeGreaterThanOrEqual(target);
  });

  it("match nine in ten of the paraphrased questions that need a false belief", async () => {
    const outcomes = await answerSlice(SLICES.paraphrasedFalseBelief);
    expect(shareMatchingGold(outcomes)).toBeGreaterThanOrEqual(0.9);
  });

  it("contradict ToMi's second-order gold only where it gives the real location", async () => {
    const misses = (await answerSlice(SLICES.tomiSecond)).filter((outcome) => !outcome.matchesGold);
    expect(misses).toHaveLength(132);
    for (const { row, analysis } of misses) {
      expect(analysis.answer).not.toBeNull();
      expect(analysis.shortcuts["real-location"]).toBe(row.answer);
    }
  });

  it("contradict just the Hi-ToM answers that are known to be wrong", async () => {
    const misses = (await answerSlice(SLICES.hiTomCotp)).filter((outcome) => !outcome.matchesGold);
    expect(misses.map(({ row }) => Number(row.sourceId))).toEqual([
      242, 262, 292, 296, 742, 758, 762, 774, 778, 782, 794,
    ]);
  });

  it.each([
    ["hiTomCotp", "hi-tom"],
    ["tomiBelowSecond", "tomi"],
    ["tomiFixed", "tomi"],
    ["paraphrasedBelowSecond", "tomi"],
    ["exploreTom", "explore-tom"],
  ] as const)("give %s the convention %s, and the file's own order", async (name, convention) => {
    for (const { row, analysis } of await answerSlice(SLICES[name])) {
      if (analysis.world) expect(analysis.world.convention, row.story).toBe(convention);
      expect(analysis.order, row.question).toBe(Number(row.metadata.question_order));
    }
  });

  it("are tabled with a row for each slice", async () => {
    const table = await engineFigures();
    expect(table.split("\n")).toHaveLength(Object.keys(SLICES).length + 2);
    expect(table).toContain("| ToMi, second order | 500 |");
    expect(table).not.toContain("NaN");
  });
});
