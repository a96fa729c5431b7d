import fc from "fast-check";
import { expect, test } from "vitest";
import { type Cluster, clusteredRate } from "./rate.ts";
import { StoryList } from "./story-list.ts";

test("a rate is the one that grouping the rows by their stories' text gives", () => {
  const row = fc.record({
    story: fc.string({ maxLength: 2, unit: fc.constantFrom("a", "b", "\0", "雨") }),
    hit: fc.option(fc.boolean()),
  });
  const property = fc.property(fc.array(row, { maxLength: 80, size: "max" }), (rows) => {
    const list = new StoryList();
    const clusters = new Map<string, Cluster>();
    for (const { story, hit } of rows) {
      list.add(story);
      const { hits, n } = clusters.get(story) ?? { hits: 0, n: 0 };
      clusters.set(story, { hits: hits + Number(hit), n: n + Number(hit !== null) });
      expect(list.distinct).toBe(clusters.size);
    }
    const counted = [...clusters.values()].filter(({ n }) => n > 0);
    expect(list.rate((at) => rows[at]?.hit ?? null)).toEqual(clusteredRate(counted));
  });
  fc.assert(property, { seed: 6 });
});

test("stories that differ by one digit stay apart", () => {
  const list = new StoryList();
  for (let number = 0; number < 300_000; number++) list.add(`Story ${number}`);
  expect(list.distinct).toBe(300_000);
});
