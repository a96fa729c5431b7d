/** Narrows the Runs page, so that a stop of a tour shows just the runs that were chosen for it. */
export const ONLY_PARAM = "only";

export function keepsRun(params: URLSearchParams, id: string): boolean {
  return !params.has(ONLY_PARAM) || params.getAll(ONLY_PARAM).includes(id);
}

export function withOnlyRuns(view: string, ids: string[]): string {
  const { pathname, searchParams: params } = new URL(view, "http://localhost");
  params.delete(ONLY_PARAM);
  for (const id of ids) params.append(ONLY_PARAM, id);
  return params.size > 0 ? `${pathname}?${params}` : pathname;
}
