import fc from "fast-check";
import { expect, test } from "vitest";
import { StudyRequest } from "#lib/schema/study/study.ts";
import { type Candidate, drawSample, planSample } from "./sampling.ts";

function traces(stratum: string, count: number, rest: Partial<Candidate> = {}): Candidate[] {
  const sure = { verdict: "genuine", outcome: "right", steps: "true", gold: "confirmed" } as const;
  return Array.from({ length: count }, (_, seq) => ({
    seq,
    id: `${stratum}-${seq}`,
    stratum,
    ...sure,
    ...rest,
  }));
}

function requestOf(fields: Partial<StudyRequest>): StudyRequest {
  return StudyRequest.parse({ name: "Study", filter: "", size: 10, ...fields });
}

function draw(candidates: Candidate[], fields: Partial<StudyRequest>) {
  const request = requestOf(fields);
  return drawSample(candidates, request, planSample(candidates, request));
}

const meanPlace = (places: boolean[]): number =>
  places.reduce((sum, isThere, at) => sum + (isThere ? at : 0), 0) / places.filter(Boolean).length;

test("strata get equal shares as far as they can, and the draw is what the plan said", () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1, maxLength: 6 });
  const property = fc.property(sizes, fc.integer({ min: 6, max: 60 }), (counts, size) => {
    const candidates = counts.flatMap((count, at) => traces(`s${at}`, count));
    const { drawn, problem } = planSample(candidates, requestOf({ size }));
    const sample = draw(candidates, { size }).map(({ trace }) => trace);
    expect(problem).toBeNull();
    expect(new Set(sample).size).toBe(Math.min(size, candidates.length));
    const most = Math.max(...drawn.map((stratum) => stratum.drawn));
    for (const { key, drawn: count, population } of drawn) {
      expect(sample.filter(({ stratum }) => stratum === key)).toHaveLength(count);
      expect(count).toBeGreaterThanOrEqual(Math.min(population, most - 1));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a seed draws the same traces whatever their order in the store, and another seed others", () => {
  const candidates = traces("", 100);
  expect(draw(candidates.toReversed(), { seed: 4 })).toEqual(draw(candidates, { seed: 4 }));
  expect(draw(candidates, { seed: 5 })).not.toEqual(draw(candidates, { seed: 4 }));
});

test("a sample too small to reach every stratum is refused, since its rates could not be weighted", () => {
  const candidates = ["a", "b", "c"].flatMap((stratum) => traces(stratum, 5));
  expect(planSample(candidates, requestOf({ size: 2 })).problem).toMatch(/at least 3/);
});

test("a trace's place in the order does not tell a large run from a small one", () => {
  const order = draw([...traces("large", 2000), ...traces("small", 100)], { size: 200 });
  const place = meanPlace(order.map(({ trace }) => trace.stratum === "large"));
  expect(Math.abs(place - 100)).toBeLessThan(15);
});

test("the most doubtful come first, yet each verdict is spread along the queue", () => {
  const order = draw(
    [
      ...traces("sure", 50),
      ...traces("unread", 40, { verdict: "unchecked", steps: "unchecked", gold: "contradicted" }),
      ...traces("mild", 20, { steps: "unchecked" }),
      ...traces("worse", 20, { steps: "unchecked", outcome: "wrong" }),
    ],
    { sampling: "doubtful", size: 80 },
  );
  const placeOf = (stratum: string): number =>
    meanPlace(order.map(({ trace }) => trace.stratum === stratum));
  expect(
    order.filter(({ trace, kind }) => trace.stratum === "sure" || kind !== "doubtful"),
  ).toEqual([]);
  expect(placeOf("worse")).toBeLessThan(placeOf("mild") - 30);
  expect(Math.abs(placeOf("unread") - 39.5)).toBeLessThan(2);
});

test("doubtful extras leave the sample as it was", () => {
  const candidates = [...traces("a", 40), ...traces("b", 40, { verdict: "unchecked" })];
  const mixed = draw(candidates, { doubtful: 5 });
  expect(mixed.filter(({ kind }) => kind === "sample")).toEqual(draw(candidates, {}));
  const extras = mixed.filter(({ kind }) => kind === "doubtful");
  expect(extras.map(({ trace }) => trace.verdict)).toEqual(Array(5).fill("unchecked"));
});
