import { skipToken, useQuery } from "@tanstack/react-query";
import { traceIdOfView } from "#components/present/addresses.ts";
import { useSource } from "#components/providers/source.tsx";
import { CHART_PARAM } from "#components/share/current-view.tsx";
import { findRoute, VIEW_ROUTES } from "#components/share/view-screen.tsx";
import { splitAddress } from "#components/ui/use-eager-address.ts";
import { traceQuery } from "#lib/client/trace-queries.ts";
import { itemTitle } from "#lib/trace/item-keys.ts";

/** Says what a view shows. */
export function StopTitle({ view }: { view: string }) {
  const { pathname, params } = splitAddress(view);
  const id = traceIdOfView(view);
  const query = traceQuery(useSource(), id ?? "");
  const { data: trace, error } = useQuery({ ...query, queryFn: id ? query.queryFn : skipToken });
  if (error) return <span className="text-bad">{error.message}</span>;
  const page = trace ? itemTitle(trace) : (findRoute(VIEW_ROUTES, pathname)?.title ?? view);
  const detail = params.get(CHART_PARAM)?.replaceAll("-", " ") ?? params.get("probe");
  return [page, detail, trace?.run.name].filter(Boolean).join(" · ");
}
