import { withParams } from "#components/providers/navigation.tsx";
import { studyReview } from "#components/studies/addresses.ts";
import { selectionToParams } from "#lib/query/study/selection.ts";
import type { StudySelection } from "#lib/schema/study/study-results.ts";

export const DISPUTED: StudySelection = { labels: "differ" };

export function reviewHref(id: string, selection: StudySelection): string {
  return withParams(studyReview(id), selectionToParams(selection));
}

/** The address of the traces behind a figure. */
export type Opener = (selection: StudySelection) => string;
