import pLimit from "p-limit";
import type { ConventionName } from "#lib/schema/convention.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { forkChild } from "#lib/server/fork-child.ts";
import { checkRow } from "#lib/trace/check-row.ts";

/** In characters. Checking this much takes about as long as starting a process. */
const LONGEST_CHECKED_HERE = 300_000;

const twoAtATime = pLimit(2);

function checkInChild(row: Row, convention: ConventionName | null): Promise<CheckedRecord> {
  const child = forkChild("check-process");
  return new Promise<CheckedRecord>((resolve, reject) => {
    const message = "This trace is too long to check in the memory that is free. Try again.";
    child.once("message", resolve).once("error", reject);
    child.once("exit", () => reject(new TomscopeError("internal", message)));
    child.send([row, convention]);
  }).finally(() => child.kill());
}

/** For the web process: a looping model's megabytes take seconds, for which nobody else should wait. */
export async function checkAside(
  row: Row,
  convention: ConventionName | null,
): Promise<CheckedRecord> {
  const length = row.calls.reduce((sum, { output }) => sum + output.length, row.story.length);
  if (length <= LONGEST_CHECKED_HERE) return checkRow(row, convention);
  return twoAtATime(() => checkInChild(row, convention));
}
