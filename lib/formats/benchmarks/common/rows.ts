import type { FileRow } from "#lib/formats/format.ts";
import type { Notices } from "#lib/formats/notices.ts";
import type { Item, Metadata } from "#lib/schema/item.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";

export const TRUE_BELIEF = "true belief";
export const FALSE_BELIEF = "false belief";

/** A question without a model's answer. Slices that do not apply to it are left out. */
export function itemRow(item: Item, slices: Metadata, sourceId: string | null = null): FileRow {
  const metadata = withoutAbsent(slices);
  const noRun = { calls: [], model: null, strategy: null, runName: null };
  return { ...item, ...noRun, sourceId, metadata, itemMetadata: metadata };
}

/** For records that each become several rows. Ends with a notice of both numbers, and `why`. */
export async function* expandRecords(
  records: AsyncIterable<FileRow[]>,
  why: string,
  notices: Notices,
): AsyncGenerator<FileRow> {
  let recordCount = 0;
  let rowCount = 0;
  for await (const rows of records) {
    recordCount += 1;
    rowCount += rows.length;
    yield* rows;
  }
  if (rowCount === recordCount) return;
  const read = countOf(recordCount, "record");
  notices.add(`The file's ${read} became ${formatCount(rowCount)} questions: ${why}.`);
}

export function withoutAbsent(slices: Metadata): Metadata {
  const entries = Object.entries(slices);
  return Object.fromEntries(entries.filter(([, value]) => value !== null && value !== undefined));
}
