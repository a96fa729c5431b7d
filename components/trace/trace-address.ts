import { withParams } from "#components/providers/navigation.tsx";
import { filterToParams, type TraceFilter } from "#lib/query/traces/filter.ts";

const LIST_PATH = "/traces";

export function tracePath(id: string): string {
  return `${LIST_PATH}/${encodeURIComponent(id)}`;
}

export function traceIdIn(pathname: string): string {
  return decodeURIComponent(pathname.slice(LIST_PATH.length + 1));
}

export function traceHref(id: string, filter: TraceFilter): string {
  return withParams(tracePath(id), filterToParams(filter));
}

export function listHref(filter: TraceFilter): string {
  return withParams(LIST_PATH, filterToParams(filter));
}
