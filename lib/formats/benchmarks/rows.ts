import { createHash } from "node:crypto";
import { z } from "zod";
import { describeIssue } from "#lib/schema/errors.ts";
import { FAMILY_COLUMN, type Item, LINK_COLUMN, type Metadata } from "#lib/schema/item.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { badFile, type Place } from "../faults.ts";
import type { FileRow } from "../format.ts";
import type { Notices } from "../notices.ts";

export const TRUE_BELIEF = "true belief";
export const FALSE_BELIEF = "false belief";

export const Text = z.string().regex(/\S/, "is empty");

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

/** Numbering and line breaks make no difference. */
function fingerprint(text: string): string {
  const letters = text.replace(/^[ \t]*\d+ /gm, "").replace(/[^\p{L}\p{N}]+/gu, "");
  return createHash("sha256").update(letters).digest("hex").slice(0, 12);
}

export function linkByStory(story: string): Metadata {
  return { [LINK_COLUMN]: fingerprint(story) };
}

/** Names a family of stories after the words that all of them share. */
export function familyBy(sharedWords: string): Metadata {
  return { [FAMILY_COLUMN]: fingerprint(sharedWords) };
}

export function parseShape<T>(shape: z.ZodType<T>, value: unknown, place: Place): T {
  const result = shape.safeParse(value);
  if (result.success) return result.data;
  throw badFile(place, `${describeIssue(result.error)}. Mend it, or get the file again.`);
}
