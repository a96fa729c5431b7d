import { expect, test } from "vitest";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { getRuleGroup, getRuleLibrary } from "#lib/server/rules/library.ts";
import { getRun, listRuns } from "#lib/server/runs/list-runs.ts";
import { getStudyResults } from "#lib/server/studies/results/results.ts";
import { store, studyWithTeam } from "#lib/server/studies/testing/team.ts";
import { getTrace } from "#lib/server/traces/browse.ts";
import { countFacets } from "#lib/server/traces/count-facets.ts";
import { changeDataset, changeRun } from "./change.ts";

const runsByName = async () =>
  (await listRuns(store.read)).sort((x, y) => x.name.localeCompare(y.name));
const facetsOf = (facets: TraceFilter["facets"]) => countFacets(store, { q: "", facets });

test("an archived run leaves the lists, while its links, labels and studies work on", async () => {
  const [{ id }] = await runsByName();
  const study = await studyWithTeam({ size: 4 });
  await study.ana.work();
  const results = await getStudyResults(store.read, study.id);
  const library = await getRuleLibrary(store.read);

  await changeRun(store, id, { archived: true });
  const { total, facets } = await facetsOf({});
  expect(total).toBe(21);
  expect(facets.find(({ key }) => key === "run")?.values).toHaveLength(1);
  expect(facets.find(({ key }) => key === "archived")?.values).toMatchObject([{ count: 21 }]);
  expect((await facetsOf({ archived: ["true"] })).total).toBe(42);
  expect((await facetsOf({ run: [id] })).facets[0]?.values).toMatchObject([
    { count: 21 },
    { count: 21 },
  ]);
  expect((await getRuleLibrary(store.read)).written).toBe(0);
  expect(await getRuleLibrary(store.read, true)).toEqual(library);
  expect((await getRuleGroup(store.read, library.groups[0].key)).written).toBe(21);

  expect(await getStudyResults(store.read, study.id)).toEqual(results);
  expect(await study.bo.work()).toHaveLength(4);
  await putLabel(store, `${id}-21`, { annotator: "Ada", label: "gap" });
  expect((await getTrace(store, `${id}-21`)).labels).toHaveLength(1);

  await changeRun(store, id, { archived: false });
  expect(await getRuleLibrary(store.read)).toEqual(library);
});

test("restoring a dataset brings back the runs that were archived with it, and no others", async () => {
  const [first] = await runsByName();
  const states = async () => (await runsByName()).map(({ archived }) => archived);
  await changeRun(store, first.id, { archived: true });
  expect(await changeDataset(store, first.dataset.id, { archived: true })).toMatchObject({
    archived: true,
  });
  expect(await states()).toEqual([true, true]);
  await changeDataset(store, first.dataset.id, { archived: false });
  expect(await states()).toEqual([true, false]);
});

test("a name is kept whole, and an unknown id is not found", async () => {
  const [{ id, archived }] = await runsByName();
  await changeRun(store, id, { name: "'; <b>a\0b</b>" });
  expect(await getRun(store.read, id)).toMatchObject({ name: "'; <b>a\uFFFDb</b>", archived });
  await expect(changeRun(store, "x", {})).rejects.toMatchObject({ code: "not-found" });
  await expect(changeDataset(store, "x", {})).rejects.toMatchObject({ code: "not-found" });
});
