import { describeIssue } from "#lib/schema/errors.ts";
import { LINE_BREAK } from "../containers/text.ts";
import { badFile } from "../faults.ts";
import { parseJsonCell } from "../json/parse-json.ts";
import type { Source } from "../source.ts";
import { ARCHIVE_FORMAT, ARCHIVE_VERSION, ArchiveEntry, ArchiveHeader } from "./archive-entry.ts";

const NAMES_FORMAT = new RegExp(String.raw`^\[?\s*\{[^{}]*"format"\s*:\s*"${ARCHIVE_FORMAT}"`);
const OPENS_WITH_DATASET = /^\{\s*"kind"\s*:\s*"dataset"/;
const HEADER = JSON.stringify({ format: ARCHIVE_FORMAT, version: ARCHIVE_VERSION });
const RESTORE_LINES = "An archive has one entry a line. Export it again";

function faultIn(text: string, firstLine: () => unknown): string | null {
  if (OPENS_WITH_DATASET.test(text) && ArchiveEntry.safeParse(firstLine()).success) {
    return `it has lost its header. Its first line should be ${HEADER}`;
  }
  if (!NAMES_FORMAT.test(text)) return null;
  if (text.startsWith("[")) {
    return `it is wrapped in a JSON array. ${RESTORE_LINES}, or unwrap it with jq -c '.[]'`;
  }
  const value = firstLine();
  if (value === undefined) return `its header is not one line of JSON. ${RESTORE_LINES}`;
  const { error } = ArchiveHeader.safeParse(value);
  if (!error) return null;
  return `its header is wrong (${describeIssue(error)}). Its first line should be ${HEADER}`;
}

/** Read as a table, such a file would only be said to lack a story column. */
export async function refuseBrokenArchive(source: Source): Promise<void> {
  const { file } = source;
  const text = (await source.firstText()).trimStart();
  const fault = faultIn(text, () => parseJsonCell(text.split(LINE_BREAK, 1)[0] ?? "", { file }));
  if (fault) throw badFile({ file }, `this is a tomscope archive, but ${fault}.`);
}
