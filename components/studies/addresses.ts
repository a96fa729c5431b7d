import { withParams } from "#components/providers/navigation.tsx";
import { filterToParams, type TraceFilter } from "#lib/query/traces/filter.ts";

export function newStudyFrom(filter: TraceFilter): string {
  return withParams("/studies/new", filterToParams(filter));
}

export function studyPage(id: string): string {
  return `/studies/${encodeURIComponent(id)}`;
}

export function studyResults(id: string): string {
  return `${studyPage(id)}/results`;
}

export function studyReview(id: string): string {
  return `${studyPage(id)}/review`;
}

export function annotating(id: string): string {
  return `/annotate/${encodeURIComponent(id)}`;
}
