import { withParams } from "#components/providers/navigation.tsx";
import { tracesOfRun } from "#components/runs/addresses.ts";
import { METADATA_PREFIX } from "#lib/query/traces/filter.ts";
import { GIVEN_COLUMN, type Given } from "#lib/schema/rules/transfer-arm.ts";

export const TRANSFER_PAGE = "/rules/transfer";

export function transferResults(id: string): string {
  return withParams(TRANSFER_PAGE, new URLSearchParams({ experiment: id }));
}

/** The form, with a run or a rule set already chosen. */
export function transferFrom(producerId: string): string {
  return withParams(TRANSFER_PAGE, new URLSearchParams({ from: producerId }));
}

export function tracesGiven(runId: string, given: Given[]): string {
  return tracesOfRun(runId, { [METADATA_PREFIX + GIVEN_COLUMN]: given });
}
