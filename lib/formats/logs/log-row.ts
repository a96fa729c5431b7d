import type { Call } from "#lib/schema/call.ts";
import type { FileRow, OpenedFile } from "../format.ts";
import type { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { itemMetadataOf } from "../table/metadata.ts";
import { defaultRunName } from "../table/table-row.ts";
import { type ItemClues, readItem } from "./log-item.ts";
import type { Reading } from "./records.ts";
import { type Fields, flatten } from "./values.ts";

/** One attempt at an item, as any log has it. */
export interface LogEntry extends ItemClues {
  calls: Call[];
  /** As the log names it. */
  model: string | null;
  strategy?: string | null;
  sourceId: string | null;
  /** The log's own grades, token counts and the like. They never count as our grade. */
  results: Fields;
}

export function logRow(entry: LogEntry, source: Source, reading: Reading): FileRow {
  const { calls, sourceId, strategy = null } = entry;
  const { item, rest } = readItem(entry, reading);
  const model = entry.model ?? source.file.model ?? null;
  const isMissing = item.story === "" && item.question === "";
  if (isMissing) reading.notices.count(reading.place, "The prompt is missing");
  const metadata = flatten(rest);
  return {
    ...item,
    // Rows with the same story count as one item, so each placeholder differs.
    story: isMissing ? `[No prompt for ${sourceId ?? reading.place.spot}]` : item.story,
    calls,
    model,
    strategy,
    sourceId,
    metadata: { ...metadata, ...flatten(entry.results) },
    itemMetadata: itemMetadataOf(metadata),
    runName: calls.length > 0 ? defaultRunName(model ?? source.stem, strategy) : null,
  };
}

export function noteFailure({ place, notices }: Reading): void {
  notices.count(
    place,
    "A request that got no reply is kept as a question only, and does not count towards accuracy",
  );
}

/** What all logs have in common once they are recognised. Logs state no terms for their data. */
export function openedLog(
  format: string,
  datasetName: string,
  rows: AsyncIterable<FileRow>,
  notices: Notices,
): OpenedFile {
  const dataset = { name: datasetName, credit: null, licence: null };
  return { format, dataset, rows, notices: notices.list };
}
