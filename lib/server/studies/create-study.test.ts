import { expect, test } from "vitest";
import { getStudyResults } from "#lib/server/studies/results/results.ts";
import { createStudy, previewSample } from "./create-study.ts";

import { ONE_SEAT, requestOf, runs, store, studyWithTeam } from "./testing/team.ts";

test("control questions and practice items are left out of the draw, and the preview counts it", async () => {
  const practice = [{ trace: `${runs[0]}-1`, label: "genuine" as const, feedback: "" }];
  const request = requestOf({ practice, strata: ["run", "meta.missing"] });
  const preview = await previewSample(store.read, request);
  expect(preview).toMatchObject({ population: 39, leftOut: { control: 2 }, problem: null });
  expect(preview.drawn).toContainEqual({
    key: `run=${runs[0]}&meta.missing=`,
    population: 19,
    drawn: 5,
  });
  expect((await createStudy(store, request)).drawn).toEqual(preview.drawn);
  expect((await previewSample(store.read, requestOf({ leaveOut: [] }))).population).toBe(42);
});

test.each([
  [{ filter: "rnu=a" }, /"rnu=a" is not a filter/],
  [{ filter: "run=nothing" }, /No trace passes/],
  [{ filter: "order=0" }, /control questions/],
  [{ strata: ["follows"] }, /does not give each trace one value/],
  [{ strata: ["verdict", "order", "outcome"] }, /at most 2 others/],
])("a study of %j is refused with the reason", async (fields, reason) => {
  await expect(createStudy(store, requestOf(fields))).rejects.toThrow(reason);
});

test("a stratified study is grouped by run, even when that was not asked for", async () => {
  const { id, strata } = await createStudy(store, requestOf({ strata: ["verdict"] }));
  expect(strata).toEqual(["run", "verdict"]);
  expect((await getStudyResults(store.read, id)).rates.map(({ drawn }) => drawn)).toEqual([5, 5]);
});

test("a run that a random sample missed is listed with nothing drawn", async () => {
  const { id, ana } = await studyWithTeam(ONE_SEAT);
  await ana.work();
  const { rates } = await getStudyResults(store.read, id);
  expect(rates.toSorted((a, b) => a.drawn - b.drawn)).toMatchObject([
    { drawn: 0, covered: 0, shortcut: { value: null } },
    { drawn: 1, covered: 1 },
  ]);
});
