import { rowsOfDataset, runsOfDataset } from "#components/runs/addresses.ts";
import type { Published } from "#lib/schema/files/published.ts";

/** The query parameter that opens the dialog at an entry. */
export const PUBLISHED_PARAM = "published";
/** What a new user is shown first. */
export const FEATURED_ID = "hi-tom-runs";

/** Where to look at it, once some of it is stored. */
export function pageOfPublished({ kind, datasetId }: Published): string | null {
  if (datasetId === null) return null;
  return kind === "runs" ? runsOfDataset(datasetId) : rowsOfDataset(datasetId);
}
