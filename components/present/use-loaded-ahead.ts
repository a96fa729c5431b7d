import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { useSource } from "#components/providers/source.tsx";
import { findRoute, VIEW_ROUTES } from "#components/share/view-screen.tsx";
import { splitAddress } from "#components/ui/use-eager-address.ts";
import { traceQuery } from "#lib/client/trace-queries.ts";
import type { TourStop } from "#lib/schema/share/tour.ts";
import { traceIdOfView } from "./addresses.ts";
import { ProbeStage, QrStage, Refutation } from "./deferred-stages.ts";

/** Fetches a tour's code, traces and runs at the start, since a hall's network may not last. */
export function useLoadedAhead(stops: TourStop[]): void {
  const source = useSource();
  const client = useQueryClient();
  useEffect(() => {
    QrStage.preload();
    for (const { view } of stops) {
      const { pathname, params } = splitAddress(view);
      const id = traceIdOfView(view);
      findRoute(VIEW_ROUTES, pathname)?.Screen.preload?.();
      if (params.has("rule")) Refutation.preload();
      if (params.has("probe")) ProbeStage.preload();
      if (id) void client.prefetchQuery({ ...traceQuery(source, id), gcTime: Infinity });
      // A site's source keeps them. A failure shows at the stop.
      else source.listRuns().catch(() => {});
    }
  }, [stops, client, source]);
}
