import { type Call, callOf } from "#lib/schema/call.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { checkRow } from "../check-row.ts";

export const SALLY: Row = {
  story:
    "Sally and Anne entered the kitchen. Sally put the ball in the basket. Sally left. " +
    "Anne moved the ball to the jar. Anne moved the ball to the box.",
  question: "Where will Sally look for the ball?",
  answer: "basket",
  choices: null,
  calls: [],
  model: null,
  strategy: null,
  sourceId: null,
  metadata: {},
};

/** Checks one output against the Sally story, or against the parts of it that `row` replaces. */
export function checkOutput(
  output: string,
  row: Partial<Row> = {},
  call: Partial<Call> = {},
): CheckedRecord {
  return checkRow({ ...SALLY, ...row, calls: [{ ...callOf(output), ...call }] });
}
