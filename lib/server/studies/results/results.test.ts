import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { LabelRequest } from "#lib/schema/label.ts";
import { StudyRequest } from "#lib/schema/study/study.ts";
import { type StudyExportFormat, StudyResults } from "#lib/schema/study/study-results.ts";
import { importFile } from "#lib/server/imports/import-file.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { openStore } from "#lib/server/store/store.ts";
import { fillQueue, labelAssignment, skipAssignment } from "#lib/server/studies/annotate.ts";
import { createStudy } from "#lib/server/studies/create-study.ts";
import { App } from "#lib/testing/app.ts";
import { MARBLE } from "#lib/testing/rows.ts";
import { exportStudy } from "./export-study.ts";
import { putRuling } from "./put-ruling.ts";
import { getStudyResults, listStudyTraces } from "./results.ts";

const ERROR = "Nadia saw Oskar move the marble to the tin_box.";
const STEPS = ["Nadia left the porch 👨🏻‍🚒.", ERROR, "So Nadia will look in the tin_box."];
const OUTPUT = `<think>${STEPS.join("\r\n")}</think><answer>tin box</answer>`;
const START = [...OUTPUT.slice(0, OUTPUT.indexOf(ERROR))].length;
const MARK = {
  kind: "first-error",
  call: 0,
  start: START,
  end: START + ERROR.length,
  quote: ERROR,
} as const;

const app = new App();
const store = openStore(app.data);
let study = "";
let practiceTrace = "";

async function exported(format: StudyExportFormat): Promise<string> {
  return text(await exportStudy(store.read, study, format));
}

function linesOf(jsonLines: string) {
  return jsonLines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Tries the practice item wrongly and then rightly, and judges the sample in the stories' order. */
async function annotate(annotator: string, requests: (LabelRequest | "skip")[]): Promise<void> {
  const caller = { annotator, studies: [study], isOwner: false };
  const { held } = await fillQueue(store, caller, study, 5);
  for (const { id } of held.filter(({ isPractice }) => isPractice)) {
    await labelAssignment(store, caller, id, { label: "gap" });
    await labelAssignment(store, caller, id, { label: "mistaken" });
  }
  const queue = await fillQueue(store, caller, study, 5);
  const sample = queue.held.toSorted((a, b) => a.trace.story.localeCompare(b.trace.story));
  for (const [index, { id }] of sample.entries()) {
    const request = requests[index] ?? "skip";
    if (request === "skip") await skipAssignment(store, caller, id);
    else await labelAssignment(store, caller, id, request);
  }
}

beforeAll(async () => {
  const rows = ["Ann", "Bea", "Cal", "Dov", "Eli", "Fay", "Gus"].map((name) => ({
    story: `${MARBLE}\n${name} entered the porch.`,
    question: "Where will Nadia look for the marble?",
    answer: "green_basket",
    output: OUTPUT,
  }));
  const hooks = { signal: new AbortController().signal, onProgress() {} };
  await importFile(store, { path: app.file("a.jsonl", rows), name: "a.jsonl" }, hooks);
  practiceTrace = (await store.read.trace.findFirstOrThrow()).id;
  const practice = [{ trace: practiceTrace, label: "mistaken", feedback: "" }];
  const request = { name: "Pilot", filter: "", size: 3, tags: ["odd"], practice };
  study = (await createStudy(store, StudyRequest.parse(request))).id;

  await annotate("=Ana", [
    { label: "mistaken", marks: [MARK], note: "=1+1", tags: ["odd"], seconds: 4 },
    { label: "shortcut", seconds: 8 },
    { label: "genuine" },
  ]);
  await annotate("Bo", [{ label: "mistaken" }, { label: "mistaken" }, "skip"]);
  for (const { id } of await listStudyTraces(store.read, study, {})) {
    await putLabel(store, id, { annotator: "Outsider", label: "unclear" });
  }
});

afterAll(() => app.dispose());

test("figures count the study's labels, and neither practice nor labels made outside it", async () => {
  const results = StudyResults.parse(await getStudyResults(store.read, study));
  expect(results).toMatchObject({
    labels: 5,
    standings: { unanimous: 1, unsettled: 1, single: 1 },
    rates: [{ shortcut: { hits: 0.5, n: 3 }, genuine: { value: 1 / 3 } }],
    agreement: [
      {
        alpha: { n: 2 },
        checker: {
          agreed: { hits: 1, n: 2 },
          withEachLabel: { hits: 3, n: 5 },
          firstError: { same: 1 },
        },
      },
    ],
    annotators: [
      { annotator: "=Ana", labels: 3, medianSeconds: 6, withOthers: { hits: 1, n: 2 } },
      {
        annotator: "Bo",
        labels: 2,
        medianSeconds: null,
        skips: 1,
        practice: { right: 0, tried: 1 },
      },
    ],
  });
  expect(await listStudyTraces(store.read, study, { firstError: "same" })).toHaveLength(1);
});

test("a ruling moves the rate and not alpha, and its history stays when it is taken back", async () => {
  const before = await getStudyResults(store.read, study);
  const [disputed] = await listStudyTraces(store.read, study, { labels: "differ" });
  const ruling = { trace: disputed?.id ?? "", annotator: "Bo", parent: null };
  const { revisionId } = await putRuling(store, study, { ...ruling, label: "shortcut" });

  const after = await getStudyResults(store.read, study);
  expect(after).toMatchObject({ labels: 5, awaitingRuling: 0, rates: [{ shortcut: { hits: 1 } }] });
  expect(after.agreement[0]?.alpha).toEqual(before.agreement[0]?.alpha);
  const stale = putRuling(store, study, { ...ruling, label: "gap" });
  await expect(stale).rejects.toMatchObject({ code: "conflict" });

  await putRuling(store, study, { ...ruling, label: null, parent: revisionId });
  expect(await getStudyResults(store.read, study)).toEqual(before);
  expect(await store.read.labelRevision.count({ where: { purpose: "ruling" } })).toBe(2);
});

test("only a trace that the study drew can be ruled on", async () => {
  const ruling = putRuling(store, study, { trace: practiceTrace, annotator: "Bo", label: "gap" });
  await expect(ruling).rejects.toMatchObject({ code: "not-found" });
});

test("JSON Lines holds each trace's weight and final label, and marks that slice its output", async () => {
  const records = linesOf(await exported("jsonl"));
  expect(records.map(({ weight }) => weight)).toEqual([2, 2, 2]);
  const { labels, calls } = records.find(({ finalLabel }) => finalLabel === "mistaken");
  expect(labels).toMatchObject([
    { annotator: "=Ana", tags: ["odd"], seconds: 4 },
    { annotator: "Bo" },
  ]);
  const [{ call, start, end, quote }] = labels[0].marks;
  expect([...calls[call].output].slice(start, end).join("")).toBe(quote);
});

test("CSV has a row for each label, and nothing that a spreadsheet would run", async () => {
  const rows = parse(await exported("csv"), { columns: true, bom: true });
  expect(rows).toHaveLength(5);
  const first = { annotator: "'=Ana", note: "'=1+1", finalLabel: "mistaken", weight: "2" };
  expect(rows).toContainEqual(expect.objectContaining({ ...first, labelCount: "2", study }));
});

test("the stepwise export stops where people's judgement does", async () => {
  const rows = linesOf(await exported("stepwise")).sort(
    (a, b) => a.labels.length - b.labels.length,
  );
  expect(rows).toMatchObject([
    { completions: STEPS.slice(0, 2), labels: [true, false], decidedBy: "marks" },
    { completions: STEPS, labels: [true, true, true], decidedBy: "label" },
  ]);
  expect(rows[0].prompt).toContain(MARBLE);
});

test("the command line gives the same figures and the same exports", async () => {
  const [json, report, stepwise, misused] = await Promise.all([
    app.records("report", study, "--json"),
    app.cli("report", study),
    app.cli("export", "--study", study, "--format", "stepwise"),
    app.cli("export", "--format", "stepwise"),
  ]);
  expect(json[0].studies).toEqual([await getStudyResults(store.read, study)]);
  expect(report.stdout).toMatch(/Shortcut, weighted +16\.7% \(0\.5 of 3/);
  expect(stepwise.stdout).toBe(await exported("stepwise"));
  expect(misused).toMatchObject({ code: 2, stdout: "" });
});
