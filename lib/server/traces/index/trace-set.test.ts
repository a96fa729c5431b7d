import fc from "fast-check";
import { expect, test } from "vitest";
import { TraceSet } from "./trace-set.ts";

test("it behaves as a sorted list of numbers does", () => {
  const seqs = fc
    .uniqueArray(fc.nat(159), { maxLength: 80 })
    .map((list) => list.sort((a, b) => a - b));
  fc.assert(
    fc.property(seqs, seqs, fc.nat(170), (first, second, place) => {
      const [one, other] = [TraceSet.of(first, 5), TraceSet.of(second, 5)];
      const before = first.filter((seq) => seq < place);
      expect(one.size).toBe(first.length);
      expect(one.countBefore(place)).toBe(before.length);
      expect(one.lastBefore(place)).toBe(before.at(-1));
      expect(one.list(place, 3)).toEqual(first.slice(before.length, before.length + 3));
      expect(one.and(other).list()).toEqual(first.filter((seq) => second.includes(seq)));
      expect(one.without(other).list()).toEqual(first.filter((seq) => !second.includes(seq)));
      expect(new Set(one.or(other).list())).toEqual(new Set([...first, ...second]));
    }),
    { seed: 10, numRuns: 300 },
  );
});
