import { expect, test } from "vitest";
import { NO_FILTER } from "#lib/query/traces/filter.ts";
import { listTokens } from "#lib/server/access/tokens.ts";
import { listDatasets } from "#lib/server/datasets/datasets.ts";
import { exportStore } from "#lib/server/exports/export-store.ts";
import { addDemoIfEmpty } from "#lib/server/imports/demo.ts";
import { waitForTurn } from "#lib/server/imports/import-lock.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { getRuleLibrary } from "#lib/server/rules/library.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import type { Store } from "#lib/server/store/store.ts";
import { getStudyResults } from "#lib/server/studies/results/results.ts";
import { archiveOf, importInto, storeOf, studyWithTeam } from "#lib/server/studies/testing/team.ts";
import { getTrace } from "#lib/server/traces/browse.ts";
import { countFacets } from "#lib/server/traces/count-facets.ts";
import { manyRows } from "#lib/testing/rows.ts";
import { studyRows } from "#lib/testing/study-rows.ts";
import { changeDataset, changeRun } from "./change.ts";
import { deleteRuns, deleteStudy } from "./delete.ts";
import { previewDeletion } from "./plan-deletion.ts";
import { sweepDeleted } from "./sweep.ts";

const HOOKS = { signal: new AbortController().signal, onProgress() {} };
const ROWS = studyRows(2);

async function twoRuns() {
  const store = await storeOf(ROWS);
  const runs = (await listRuns(store.read)).sort((x, y) => x.name.localeCompare(y.name));
  return { store, a: runs[0].id, b: runs[1].id, dataset: runs[0].dataset.id };
}

const idsIn = async (store: Store) => (await listRuns(store.read)).map(({ id }) => id).sort();
const conflict = (message: RegExp) => ({
  code: "conflict",
  message: expect.stringMatching(message),
});

async function tablesWithRows(store: Store): Promise<string[]> {
  const tables = await store.read.$queryRaw<{ name: string }[]>`
    SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name GLOB '[A-Z]*'`;
  const filled: string[] = [];
  for (const { name } of tables) {
    const rows = await store.read.$queryRawUnsafe<unknown[]>(`SELECT 1 FROM "${name}" LIMIT 1`);
    if (rows.length > 0) filled.push(name);
  }
  return filled.sort();
}

/** A run without traces that is tied to others by its settings. */
async function addRun(store: Store, like: string, id: string, settings: object) {
  const run = await store.read.run.findUniqueOrThrow({ where: { id: like } });
  const data = { ...run, id, name: id, settingsJson: JSON.stringify(settings) };
  await store.write((tx) => tx.run.create({ data }));
}

function addJob(store: Store, id: string, kind: string, status: string, request = {}) {
  const data = { id, kind, status, title: id, supervised: true };
  return store.write((tx) =>
    tx.job.create({ data: { ...data, requestJson: JSON.stringify(request) } }),
  );
}

test("labels go only if their very number is confirmed", async () => {
  const { store, a, b } = await twoRuns();
  await putLabel(store, `${a}-1`, { annotator: "Ada", label: "gap" });
  await putLabel(store, `${a}-1`, { annotator: "Ada", label: "genuine" });
  await putLabel(store, `${b}-1`, { annotator: "Ada", label: "gap" });
  const asked = await previewDeletion(store.read, "runs", a);
  expect(asked).toMatchObject({ traces: 3, labels: 1, people: 1, obstacle: null });
  await expect(deleteRuns(store, "runs", a, 0)).rejects.toMatchObject(
    conflict(/1 label by 1 person/),
  );

  await putLabel(store, `${a}-1`, { annotator: "Ada", label: null });
  await putLabel(store, `${a}-2`, { annotator: "Bo", label: "gap" });
  await expect(deleteRuns(store, "runs", a, 1)).rejects.toMatchObject(conflict(/2 labels by 2/));
  await expect(deleteRuns(store, "runs", a, 3)).rejects.toMatchObject(conflict(/2 labels/));

  await deleteRuns(store, "runs", a, 2);
  expect(await idsIn(store)).toEqual([b]);
  expect((await countFacets(store, NO_FILTER)).total).toBe(3);
  expect((await getRuleLibrary(store.read, true)).written).toBe(0);
  await expect(getTrace(store, `${a}-1`)).rejects.toMatchObject({ code: "not-found" });
  await sweepDeleted(store, HOOKS);
  expect((await getTrace(store, `${b}-1`)).labels).toHaveLength(1);
});

test("a label that waits for the lock behind a deletion is refused, not acknowledged", async () => {
  const { store, a } = await twoRuns();
  const overtaken: Store = {
    ...store,
    write: (work) => deleteRuns(store, "runs", a, 0).then(() => store.write(work)),
  };
  const label = putLabel(overtaken, `${a}-1`, { annotator: "Ada", label: "gap" });
  await expect(label).rejects.toMatchObject({ code: "not-found" });
});

test("a deleted dataset leaves no row behind, and the demo does not take its place", async () => {
  const { store, dataset } = await twoRuns();
  const { ana } = await studyWithTeam({ size: 4 }, store);
  await ana.work(3);
  const asked = await previewDeletion(store.read, "datasets", dataset);
  expect(asked).toMatchObject({ runs: [{}, {}], studies: [{}], traces: 6, labels: 3 });
  await deleteRuns(store, "datasets", dataset, 3);
  await sweepDeleted(store, HOOKS);
  await addDemoIfEmpty(store);
  expect(await tablesWithRows(store)).toEqual(["ImportedFile", "Job", "TraceBlock"]);
});

test("a study that reaches beyond a run keeps it, until the study is deleted", async () => {
  const { store, a } = await twoRuns();
  const { id, ana } = await studyWithTeam({ name: "Pilot", size: 4 }, store);
  await ana.work();
  await putLabel(store, `${a}-1`, { annotator: "Ana", label: "genuine" });
  const token = { id: "t", tokenHash: "h", name: "bot", role: "annotator", studyId: id };
  await store.write((tx) => tx.apiToken.create({ data: token }));
  const results = await getStudyResults(store.read, id);
  await expect(deleteRuns(store, "runs", a, 3)).rejects.toMatchObject(conflict(/"Pilot"/));
  expect(await getStudyResults(store.read, id)).toEqual(results);

  const archive = await archiveOf(store);
  await importInto(store, archive);
  await expect(deleteStudy(store, id, 0)).rejects.toMatchObject(conflict(/4 labels/));
  await deleteStudy(store, id, 4);
  expect(await listTokens(store.read)).toEqual([]);
  expect(await previewDeletion(store.read, "runs", a)).toMatchObject({ labels: 1, obstacle: null });

  await importInto(store, archive);
  expect(await getStudyResults(store.read, id)).toEqual(results);
});

test("twins and unfinished experiments go with a run, once their jobs have stopped", async () => {
  const { store, a, b } = await twoRuns();
  const arm = (id: string, source: object | null) => ({
    transfer: { experiment: { id, name: id }, source },
  });
  await addRun(store, a, "twins", { probeOf: { run: a } });
  for (const id of ["ended", "halted"]) {
    await addRun(store, a, `${id}_1`, arm(id, null));
    await addRun(store, a, `${id}_2`, arm(id, { id: a }));
  }
  await addJob(store, "halted", "transfer", "stopped");
  await addJob(store, "probing", "trace-probes", "running", { target: { trace: `${a}-2` } });
  await expect(deleteRuns(store, "runs", a, 0)).rejects.toMatchObject(conflict(/"probing"/));

  await store.write((tx) => tx.job.updateMany({ data: { status: "stopped" } }));
  expect((await previewDeletion(store.read, "runs", a)).keptExperiments).toMatchObject([
    { id: "ended" },
  ]);
  await deleteRuns(store, "runs", a, 0);
  expect(await idsIn(store)).toEqual([b, "ended_1", "ended_2"].sort());
  expect(await store.read.job.findMany()).toMatchObject([{ kind: "delete" }]);
  await deleteRuns(store, "runs", "ended_1", 0);
  expect(await idsIn(store)).toEqual([b]);
});

test("a file brings back whichever of its runs is missing, and is known by today's names", async () => {
  const { store, a, b, dataset } = await twoRuns();
  for (const id of [a, b, a]) {
    await deleteRuns(store, "runs", id, 0);
    expect(await importInto(store, ROWS)).toMatchObject({ alreadyStored: false, runs: [{ id }] });
  }
  await changeRun(store, b, { name: "Second", archived: true });
  await changeDataset(store, dataset, { name: "Porches" });
  expect(await importInto(store, ROWS)).toMatchObject({
    alreadyStored: true,
    runs: [{ id: a }, { name: "Second", traces: 3 }],
    datasets: [{ name: "Porches" }],
    notices: [expect.stringContaining('"Second" is archived')],
  });
  await deleteRuns(store, "datasets", dataset, 0);
  await importInto(store, ROWS);
  expect(await listDatasets(store.read)).toMatchObject([{ id: dataset, runs: 2 }]);
});

test("a sweep waits for an import, can be cut short, and spoils no export unnoticed", async () => {
  const store = await storeOf(manyRows(300));
  const [{ id }] = await listRuns(store.read);
  const exporting = (await exportStore(store, { run: [], format: "csv" }))[Symbol.asyncIterator]();
  await exporting.next();
  await deleteRuns(store, "runs", id, 0);

  const importing = await waitForTurn(store, HOOKS);
  const seen: number[] = [];
  const sweep = sweepDeleted(store, {
    ...HOOKS,
    onProgress({ activity, done }) {
      seen.push(done);
      if (activity === "Deleting") throw new Error("Killed");
      importing.release();
    },
  });
  await expect(sweep).rejects.toThrow("Killed");
  expect(seen).toEqual([0, 250]);
  expect(await store.read.trace.count()).toBe(50);
  await expect(async () => {
    while (!(await exporting.next()).done);
  }).rejects.toMatchObject(conflict(/deleted during the export/));

  expect((await importInto(store, manyRows(300))).runs).toMatchObject([{ id, traces: 300 }]);
  expect((await countFacets(store, { q: "counted", facets: {} })).total).toBe(300);
});
