import { filterFromParams, filterToParams } from "./filter.ts";

/** The way by which a trace was found is no part of its view, and may name other runs. */
export function bareView(view: string): string {
  const { pathname, searchParams: params } = new URL(view, "http://localhost");
  if (!pathname.startsWith("/traces/")) return view;
  for (const name of filterToParams(filterFromParams(params)).keys()) params.delete(name);
  return params.size > 0 ? `${pathname}?${params}` : pathname;
}
