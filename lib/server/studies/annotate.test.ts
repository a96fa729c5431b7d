import { expect, test } from "vitest";
import { NO_FILTER } from "#lib/query/traces/filter.ts";
import { callOf } from "#lib/schema/call.ts";
import { StudyChange } from "#lib/schema/study/study.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import { getTrace, listTraces } from "#lib/server/traces/browse.ts";
import { countFacets } from "#lib/server/traces/count-facets.ts";
import { blindedKeysIn, SECRET_VALUES, studyRows } from "#lib/testing/study-rows.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { fillQueue, getQueued, listQueues } from "./annotate.ts";
import { changeStudy, getStudyDetail } from "./study-detail.ts";
import { ONE_SEAT, runs, store, storeOf, studyWithTeam } from "./testing/team.ts";

test("a label needs the study's tags, a true quote, a fresh parent and an id of its own", async () => {
  const { ana, bo } = await studyWithTeam({ ...ONE_SEAT, overlap: 2, tags: ["rambles"] });
  const [own, other] = [await ana.next(), await bo.next()];
  const request = { label: "gap" as const, tags: ["rambles"], revisionId: "anas" };
  expect(await ana.label(own.id, request)).toEqual(await ana.label(own.id, request));

  const marks = [{ kind: "span" as const, call: 0, start: 0, end: 3, quote: "xyz" }];
  await expect(ana.label(own.id, { label: "gap", tags: ["other"] })).rejects.toThrow(/rambles/);
  await expect(ana.label(own.id, { label: "gap", marks })).rejects.toThrow(/quote/);
  await expect(ana.label(own.id, { label: "gap", parent: null })).rejects.toMatchObject({
    code: "conflict",
  });
  await expect(bo.label(other.id, request)).rejects.toMatchObject({ code: "conflict" });
});

test("an annotator is sent nothing blinded, and cannot reach others' work or other studies", async () => {
  const { id, ana, bo } = await studyWithTeam({ filter: `run=${runs[0]}`, size: 2, lanes: false });
  const bos = await bo.next();
  await bo.label(bos.id, { label: "unclear", note: "Bo's own note" });
  const queue = await ana.take(2);
  const replies = [
    queue,
    await ana.label(queue.held[0]?.id ?? ""),
    await getQueued(store.read, ana.caller, id, 0),
    await listQueues(store.read, ana.caller),
  ];
  expect(queue.held[0]?.trace.steps).not.toEqual([]);
  expect(queue.held[0]?.trace.rules).not.toEqual([]);
  expect(queue.held[0]?.trace.evidence).toBeNull();
  expect(blindedKeysIn(replies)).toEqual([]);
  const secrets = [...SECRET_VALUES, ...runs, "genuine", "unclear", "Bo"];
  expect(secrets.filter((secret) => JSON.stringify(replies).includes(secret))).toEqual([]);
  expect(replies[3]).toMatchObject([{ id }]);

  await expect(ana.label(bos.id)).rejects.toMatchObject({ code: "not-found" });
  await expect(ana.skip(bos.id)).rejects.toMatchObject({ code: "not-found" });
  for (const study of [id, "no-such-study"]) {
    await expect(fillQueue(store, { ...ana.caller, studies: [] }, study, 1)).rejects.toThrow(
      /not invited/,
    );
  }
});

test("practice comes first with feedback after the try, and neither it nor a ruling counts as a label", async () => {
  const own = await storeOf(studyRows(1));
  const [practised, sampled] = (await listRuns(own.read)).map(({ id }) => `${id}-1`) as [
    string,
    string,
  ];
  const practice = [{ trace: practised, label: "genuine" as const, feedback: "It follows her." }];
  const { id, ana } = await studyWithTeam({ practice }, own);
  const first = await ana.next();
  expect(first).toMatchObject({ isPractice: true, feedback: null });
  expect((await ana.label(first.id)).feedback).toEqual({
    label: "genuine",
    text: "It follows her.",
  });
  const ruling = { study: { id, tags: [] }, purpose: "ruling" as const };
  await putLabel(own, sampled, { label: "gap", annotator: "Lead" }, ruling);

  const gaps = { q: "", facets: { label: ["gap"] } };
  expect((await listTraces(own, gaps, { limit: 9 })).items).toEqual([]);
  expect((await getTrace(own, practised)).labels).toEqual([]);
  expect((await listRuns(own.read)).map(({ labelled }) => labelled)).toEqual([0, 0]);
  const { facets } = await countFacets(own, NO_FILTER);
  expect(facets.find(({ key }) => key === "label")?.values).toMatchObject([
    { value: "none", count: 4 },
  ]);

  await putLabel(own, sampled, { label: "unclear", annotator: "Ana", parent: null });
  const second = await ana.next();
  expect(second.own).toBeNull();
  await ana.label(second.id, { label: "shortcut", parent: null });
  const { labels } = await getTrace(own, sampled);
  expect(new Map(labels.map(({ study, label }) => [study, label]))).toEqual(
    new Map([
      [null, "unclear"],
      [id, "shortcut"],
    ]),
  );
});

test("corrected instructions reach an annotator, and the sample and the labels stay", async () => {
  const { id, ana } = await studyWithTeam({ instructions: "Raed slowly.", tags: ["odd"] });
  await ana.work(2);
  const before = await getStudyDetail(store.read, id);
  const wording = { name: "Pilot", instructions: "Read slowly." };
  expect(await changeStudy(store, id, wording)).toEqual({ ...before, ...wording });
  expect((await ana.take()).study).toMatchObject({ ...wording, isOpen: true, labelled: 2 });
  expect(await changeStudy(store, id, { isOpen: false })).toMatchObject(wording);
  expect(StudyChange.safeParse({ size: 5 }).success).toBe(false);
});

test("a bayes trace, which has no text, reaches an annotator as its posterior", async () => {
  const evidence = [{ perceived: 1, logLikelihoods: [-1, -4] }];
  const weighing = { people: ["Ada"], candidates: ["jar", "box"], drift: 0, evidence };
  const item = { story: "Ada put the key in the jar.", question: "Where will Ada look for it?" };
  const about = { answer: "jar", choices: null, model: "scripted", sourceId: null, metadata: {} };
  const row = { ...item, ...about, strategy: "bayes", calls: [{ ...callOf(""), weighing }] };
  const own = await storeOf([{ ...checkRow(row, undefined), calls: row.calls }]);
  const { ana } = await studyWithTeam({ leaveOut: [] }, own);
  const { trace } = await ana.next();
  expect(trace).toMatchObject({
    answeredBy: "posterior",
    posterior: { candidates: ["jar", "box"] },
  });
  expect(blindedKeysIn(trace)).toEqual([]);
});
