import pLimit from "p-limit";
import { sumBy } from "#lib/lists/sums.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { askChild } from "#lib/server/fork-child.ts";
import { checkRow } from "#lib/trace/check-row.ts";

/** In characters. Checking this much takes about as long as starting a process. */
const LONGEST_CHECKED_HERE = 300_000;

const twoAtATime = pLimit(2);

/** For the web process: a looping model's megabytes take seconds, for which nobody else should wait. */
export async function checkAside(
  row: Row,
  convention: ConventionName | null,
): Promise<CheckedRecord> {
  const length = row.story.length + sumBy(row.calls, ({ output }) => output.length);
  if (length <= LONGEST_CHECKED_HERE) return checkRow(row, convention);
  return twoAtATime(() => askChild<CheckedRecord>("check-process", [row, convention]));
}
