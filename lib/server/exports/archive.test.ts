import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ArchiveEntry, archiveJsonSchema } from "#lib/formats/archive/archive-entry.ts";
import { listDatasets } from "#lib/server/datasets/datasets.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { changeDataset, changeRun } from "#lib/server/manage/change.ts";
import { createRuleSet, listRuleSets } from "#lib/server/rules/rule-sets.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import type { Store } from "#lib/server/store/store.ts";
import { putRuling } from "#lib/server/studies/results/put-ruling.ts";
import { getStudyResults } from "#lib/server/studies/results/results.ts";
import { getStudyDetail } from "#lib/server/studies/study-detail.ts";
import { archiveOf, storeOf, studyWithTeam } from "#lib/server/studies/testing/team.ts";
import { getTrace } from "#lib/server/traces/browse.ts";
import { studyRows } from "#lib/testing/study-rows.ts";

const fileAt = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

test("an empty store that imports an archive holds the same, and exports the same", async () => {
  const own = await storeOf(studyRows(2));
  const [a, b] = await listRuns(own.read);
  const trace = `${a.id}-1`;
  const marks = [{ call: 0, start: 0, end: 1, kind: "span" as const, quote: "<" }];
  await putLabel(own, trace, { annotator: "Ada", label: "gap", note: "=1+1 \uD83D", marks });
  await putLabel(own, trace, { annotator: "Ada", label: null });
  await putLabel(own, trace, { annotator: "Ada", label: "genuine" });
  const { id: study, ana, bo } = await studyWithTeam({ size: 4 }, own);
  await ana.work();
  await bo.label((await bo.next()).id, { label: "shortcut" });
  await bo.skip((await bo.next()).id);
  await putRuling(own, study, { trace, annotator: "Lead", label: "mistaken" });
  await createRuleSet(own, { name: "Seeing", rules: ["If someone sees a move, they know of it."] });
  await changeRun(own, a.id, { name: "Renamed" });
  await changeRun(own, b.id, { archived: true });
  await changeDataset(own, a.dataset.id, { name: "Porches", archived: true });

  const archive = await archiveOf(own);
  const copy = await storeOf(archive);
  const contentsOf = async (store: Store) => ({
    runs: await listRuns(store.read),
    datasets: await listDatasets(store.read),
    trace: await getTrace(store, trace),
    history: await store.read.labelRevision.findMany({
      omit: { seq: true, traceSeq: true },
      orderBy: { id: "asc" },
    }),
    study: await getStudyDetail(store.read, study),
    results: await getStudyResults(store.read, study),
    ruleSets: await listRuleSets(store.read),
  });
  const restored = await contentsOf(copy);
  expect(restored).toEqual(await contentsOf(own));
  expect(restored.history).toHaveLength(9);
  expect(await archiveOf(copy)).toBe(archive);

  await changeDataset(copy, a.dataset.id, { archived: false });
  expect(await listRuns(copy.read)).toMatchObject([{ archived: false }, { archived: true }]);
});

test("an archive of version 1 is still read", async () => {
  const store = await storeOf(fileAt("../../formats/fixtures/archive-v1.jsonl"));
  expect(await listRuns(store.read)).toMatchObject([
    { name: "By hand", archived: false, labelled: 1, createdAt: "2026-01-31T08:30:00.000Z" },
  ]);
  expect((await getTrace(store, "run1-1")).labels).toMatchObject([
    { label: "genuine", parent: "v1" },
  ]);
  expect((await getStudyDetail(store.read, "study1")).progress).toEqual({ labels: 1, wanted: 1 });
  expect(await listRuleSets(store.read)).toHaveLength(1);
});

test.for([
  ["2026-01-31T09:30:00Z", "2026-01-31T09:30:00.000Z"],
  ["2026-01-31T09:30:00.123456+00:00", "2026-01-31T09:30:00.123Z"],
  ["2026-01-31T00:30:00+05:30", "2026-01-30T19:00:00.000Z"],
  ["2026-01-31 09:30:00,5-0330", "2026-01-31T13:00:00.500Z"],
  ["2026-01-31T09:30-08", "2026-01-31T17:30:00.000Z"],
  ["2026-01-31T09:30:00", undefined],
  ["2026-02-30T09:30:00Z", undefined],
  ["9999-12-31T23:30:00-02:00", undefined],
])("the time %s is read as %s", ([createdAt, expected]) => {
  const entry = { kind: "rule-set", id: "a", name: "A", rules: ["If a, b."], createdAt };
  expect(ArchiveEntry.safeParse(entry).data?.createdAt).toBe(expected);
});

test("the published schema is what `export --schema` prints", () => {
  expect(JSON.parse(fileAt("../../../docs/archive.schema.json"))).toEqual(archiveJsonSchema());
});
