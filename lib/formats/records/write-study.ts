import type { JudgedTrace, StandingLabel } from "#lib/query/study/judged-trace.ts";
import { stepLabels } from "#lib/query/study/step-labels.ts";
import type { StudyExportFormat } from "#lib/schema/study/study-results.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { splitQuestion } from "#lib/text/options.ts";
import { rowsAsCsv } from "./write-records.ts";

export interface StudyRecord {
  study: string;
  record: TraceRecord;
  judged: JudgedTrace;
  /** `null` for a trace that is in no rate. */
  weight: number | null;
}

type Records = AsyncIterable<StudyRecord>;

const CSV_COLUMNS = [
  ...["study", "trace", "annotator", "purpose", "label", "note", "marks", "tags", "seconds"],
  ...["createdAt", "revisionId", "rubricVersion", "verdictInView"],
  ...["finalLabel", "standing", "labelCount", "kind", "stratum", "weight"],
  ...["run", "runId", "model", "verdict", "outcome", "story", "question", "answer", "output"],
];

function judgementsOf({ labels, ruling }: JudgedTrace): StandingLabel[] {
  return ruling ? [...labels, ruling] : labels;
}

/** Labels made outside the study stay out of its export. */
function toExported({ study, record, judged, weight }: StudyRecord) {
  const { kind, stratum, finalLabel, standing } = judged;
  const labels = judgementsOf(judged);
  return { ...record, labels, study, kind, stratum, weight, finalLabel, standing };
}

async function* asJsonLines(records: Records): AsyncIterable<string> {
  for await (const record of records) yield `${JSON.stringify(toExported(record))}\n`;
}

async function* labelRows(records: Records): AsyncIterable<Record<string, unknown>> {
  for await (const record of records) {
    const { id, run, labels, ...exported } = toExported(record);
    const labelCount = record.judged.labels.length;
    const trace = { ...exported, trace: id, run: run.name, runId: run.id, labelCount };
    for (const label of labels) yield { ...trace, ...label };
  }
}

/** The same for every run, so that a verifier cannot learn a run's quality from its prompt. */
function promptOf({ story, question, choices }: TraceRecord): string {
  const needsChoices = choices !== null && splitQuestion(question).options === null;
  const lines = needsChoices ? choices.map((choice) => `- ${choice}`) : [];
  // TRL puts nothing between the prompt and the first step.
  return `${[story, "", question, ...lines].join("\n")}\n\n`;
}

async function* asStepwise(records: Records): AsyncIterable<string> {
  for await (const { record, judged } of records) {
    const { labels, decidedBy } = stepLabels(judged, record.steps);
    if (labels.length === 0) continue;
    const completions = record.steps.slice(0, labels.length).map(({ text }) => text);
    const row = { prompt: promptOf(record), completions, labels, trace: record.id, decidedBy };
    yield `${JSON.stringify(row)}\n`;
  }
}

export function writeStudy(records: Records, format: StudyExportFormat): AsyncIterable<string> {
  if (format === "csv") return rowsAsCsv(CSV_COLUMNS, labelRows(records));
  return format === "stepwise" ? asStepwise(records) : asJsonLines(records);
}
