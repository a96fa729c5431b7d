import type { Preview, PreviewRecord } from "#lib/schema/files/preview.ts";
import type { Abstention } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { analyseItem } from "#lib/story/analyse-item.ts";
import { shorten } from "#lib/text/wording.ts";
import { readArchive } from "./archive/archive.ts";
import type { InputFile, OpenedFile } from "./format.ts";
import { formatName } from "./format-names.ts";

const RECORDS_SHOWN = 3;
const RECORDS_TRIED = 20;
const MAX_RUNS_LISTED = 1000;
const MAX_TEXT_LENGTH = 4000;
const MAX_SENTENCE_LENGTH = 120;

/** All of a preview that the file alone settles. */
export interface Glance {
  preview: Omit<Preview, "alreadyStored">;
  records: PreviewRecord[];
}

function describeAbstention({ reason, text }: Abstention): string {
  return text === null ? reason : `${reason} “${shorten(text, MAX_SENTENCE_LENGTH)}”`;
}

/** Keeps the first records, and tries the checker on a few more. */
class FirstRecords {
  readonly shown: PreviewRecord[] = [];
  readonly checker: Preview["checker"] = { tried: 0, answered: 0, obstacle: null };

  add(row: Row): void {
    const { shown, checker } = this;
    if (checker.tried === RECORDS_TRIED) return;
    const { answer, abstention } = analyseItem(row, null);
    checker.tried += 1;
    if (answer !== null) checker.answered += 1;
    if (abstention) checker.obstacle ??= describeAbstention(abstention);
    if (shown.length === RECORDS_SHOWN) return;
    const output = row.calls.at(-1)?.output;
    shown.push({
      story: shorten(row.story, MAX_TEXT_LENGTH),
      question: shorten(row.question, MAX_TEXT_LENGTH),
      answer: row.answer && shorten(row.answer, MAX_TEXT_LENGTH),
      output: output === undefined ? null : shorten(output, MAX_TEXT_LENGTH),
    });
  }
}

/** Resolves to whether all was read in the time allowed, which starts after the first entries. */
async function readFor<Entry>(
  milliseconds: number,
  entries: AsyncIterable<Entry>,
  take: (entry: Entry) => void,
): Promise<boolean> {
  let deadline = Number.POSITIVE_INFINITY;
  let count = 0;
  for await (const entry of entries) {
    if (performance.now() >= deadline) return false;
    take(entry);
    count += 1;
    if (count === RECORDS_TRIED) deadline = performance.now() + milliseconds;
  }
  return true;
}

export async function glanceAtRows(opened: OpenedFile, milliseconds: number): Promise<Glance> {
  const first = new FirstRecords();
  const runs = new Map<string, Preview["runs"][number]>();
  let records = 0;
  const isWhole = await readFor(milliseconds, opened.rows, (row) => {
    const { runName: name, model } = row;
    records += 1;
    first.add(row);
    if (name !== null && !runs.has(name) && runs.size < MAX_RUNS_LISTED) {
      runs.set(name, { name, model });
    }
  });
  const { name, credit, licence } = opened.dataset;
  return {
    records: first.shown,
    preview: {
      format: opened.format,
      formatName: formatName(opened.format),
      kind: runs.size > 0 ? "run" : "dataset",
      datasets: records > 0 ? [{ name, credit, licence }] : [],
      runs: [...runs.values()],
      companions: (opened.companions ?? []).map((companion) => companion.name),
      records,
      labels: 0,
      isWhole,
      checker: first.checker,
      notices: [...new Set(opened.notices)],
    },
  };
}

export async function glanceAtArchive(file: InputFile, milliseconds: number): Promise<Glance> {
  const first = new FirstRecords();
  const datasets: Preview["datasets"] = [];
  const runs: Preview["runs"] = [];
  let records = 0;
  let labels = 0;
  const isWhole = await readFor(milliseconds, readArchive(file), (entry) => {
    if (entry.kind === "dataset") {
      datasets.push({ name: entry.name, credit: entry.credit, licence: entry.licence });
    }
    if (entry.kind === "run") runs.push({ name: entry.name, model: entry.model });
    if (entry.kind === "label") labels += 1;
    if (entry.kind === "trace") {
      records += 1;
      first.add(entry);
    }
  });
  return {
    records: first.shown,
    preview: {
      format: "archive",
      formatName: formatName("archive"),
      kind: "archive",
      datasets,
      runs,
      companions: [],
      records,
      labels,
      isWhole,
      checker: first.checker,
      notices: [],
    },
  };
}
