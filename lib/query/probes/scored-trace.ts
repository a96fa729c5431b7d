import { ALLOWED_COLUMN, REVEALED_COLUMN } from "#lib/schema/decrypto.ts";
import { SET_COLUMN, SET_SIZE_COLUMN, TASK_COLUMN } from "#lib/schema/item.ts";
import { TWIN_COLUMN } from "#lib/schema/probes/probe-scores.ts";
import type { Outcome } from "#lib/schema/record.ts";
import { clusterOf, FAMILY_FACET, LINK_FACET } from "../traces/facets.ts";
import { METADATA_PREFIX } from "../traces/filter.ts";

export const TWIN_FACET = METADATA_PREFIX + TWIN_COLUMN;

/** Where the generator, SimpleToM and BigToM say what a question asks for. */
export const KIND_FACETS = ["question_kind", "question_type", "original_category"].map(
  (column) => METADATA_PREFIX + column,
);

const SET_COLUMNS = [SET_COLUMN, SET_SIZE_COLUMN, "condition"];
const GAME_COLUMNS = [TASK_COLUMN, REVEALED_COLUMN, ALLOWED_COLUMN];

export const SCORED_FACETS = [
  FAMILY_FACET,
  TWIN_FACET,
  LINK_FACET,
  "order",
  ...KIND_FACETS,
  ...[...SET_COLUMNS, ...GAME_COLUMNS].map((column) => METADATA_PREFIX + column),
];

/** All that scores over several traces need of one. */
export interface ScoredTrace {
  id: string;
  runId: string;
  storyKey: string;
  itemKey: string;
  question: string;
  modelAnswer: string | null;
  outcome: Outcome;
  /** Those of `SCORED_FACETS` that it has. */
  facets: Record<string, string | undefined>;
}

export function clusterOfScored({ storyKey, facets }: ScoredTrace): string {
  return clusterOf(storyKey, facets[FAMILY_FACET] ?? null);
}
