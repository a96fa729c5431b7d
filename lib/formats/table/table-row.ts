import type { FileRow } from "../format.ts";
import type { Notices } from "../notices.ts";
import type { Columns } from "./columns.ts";
import { FieldReader } from "./field-reader.ts";
import { itemMetadataOf } from "./metadata.ts";
import type { TableRecord } from "./table.ts";

/** Reads a record's fields from the given columns. What cannot be used as a field stays metadata. */
export function readRow(
  record: TableRecord,
  columns: Columns,
  fileStem: string,
  notices: Notices,
): FileRow {
  const cells = new FieldReader(record, columns, notices);
  const { story, question, choices: promptChoices } = cells.item();
  const answer = cells.name("answer") ?? cells.goldLabel();
  const choices = cells.choices() ?? promptChoices;
  const calls = cells.calls();
  const model = cells.name("model");
  const strategy = cells.name("strategy");
  const run = runNameOf(cells.name("run"), model, strategy, fileStem);
  if (answer !== null && choices && looksLikePosition(answer, choices)) {
    notices.count(
      record.place,
      "The answer is a number that is not among the choices, so the row is ungraded. If it is a position, give the option's text or letter instead, since it could count from 0 or 1",
    );
  }
  const metadata = cells.metadata();
  return {
    story,
    question,
    answer,
    choices,
    calls,
    model,
    strategy,
    sourceId: cells.name("id"),
    metadata,
    runName: calls.length > 0 ? run : null,
    itemMetadata: itemMetadataOf(metadata),
  };
}

export function defaultRunName(model: string, strategy: string | null): string {
  return strategy === null ? model : `${model} · ${strategy}`;
}

/** A `run` may be only a repetition's number, which several models share. */
function runNameOf(
  run: string | null,
  model: string | null,
  strategy: string | null,
  fileStem: string,
): string {
  const usual = defaultRunName(model ?? fileStem, strategy);
  if (run === null) return usual;
  if (/^\d+$/.test(run)) return `${usual} · run ${run}`;
  return [run, model, strategy].filter((part) => part !== null).join(" · ");
}

function looksLikePosition(answer: string, choices: string[]): boolean {
  return /^\d{1,2}$/.test(answer) && !choices.includes(answer);
}
