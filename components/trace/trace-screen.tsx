"use client";

import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { UnsavedNotice } from "#components/labels/unsaved-notice.tsx";
import { useAnnotator } from "#components/labels/use-annotator.ts";
import { Link, useNavigation, withParams } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { rememberPlace } from "#components/traces/list-place.ts";
import { buttonClass } from "#components/ui/button.tsx";
import { EmptyState, ErrorState, LoadingState } from "#components/ui/states.tsx";
import { splitAddress, useEagerAddress } from "#components/ui/use-eager-address.ts";
import { traceQuery } from "#lib/client/trace-queries.ts";
import { filterFromParams, filterToParams, type TraceFilter } from "#lib/query/traces/filter.ts";
import { ConventionName } from "#lib/schema/convention.ts";
import { toFailure } from "#lib/schema/errors.ts";
import { carriedOver, type Focus, focusFromParams, focusToParams } from "./focus.ts";
import { listHref, traceIdIn, tracePath } from "./trace-address.ts";
import { TraceView } from "./trace-view.tsx";
import { useTraceWalk } from "./use-trace-walk.ts";

interface Place {
  id: string;
  filter: TraceFilter;
  focus: Focus;
  /** To try in place of the stored one. */
  convention: ConventionName | null;
  probe: string | null;
}

function readPlace(address: string): Place {
  const { pathname, params } = splitAddress(address);
  return {
    id: traceIdIn(pathname),
    filter: filterFromParams(params),
    focus: focusFromParams(params),
    convention: ConventionName.safeParse(params.get("convention")).data ?? null,
    probe: params.get("probe"),
  };
}

function addressOf({ id, filter, focus, convention, probe }: Place): string {
  const params = new URLSearchParams([...filterToParams(filter), ...focusToParams(focus)]);
  if (convention) params.set("convention", convention);
  if (probe) params.set("probe", probe);
  return withParams(tracePath(id), params);
}

function NoSuchTrace({ filter }: { filter: TraceFilter }) {
  return (
    <EmptyState title="There is no such trace">
      <p>The link may be incomplete, or made for another copy of tomscope.</p>
      <Link href={listHref(filter)} className={buttonClass("primary")}>
        Go to Traces
      </Link>
    </EmptyState>
  );
}

export function TraceScreen({ id: routedId }: { id: string }) {
  const source = useSource();
  const { params } = useNavigation();
  const [address, setAddress] = useEagerAddress(withParams(tracePath(routedId), params));
  const place = useMemo(() => readPlace(address), [address]);
  const { id, filter, focus, convention, probe } = place;
  const go = (change: Partial<Place>) => setAddress(addressOf({ ...place, ...change }));

  const trace = useQuery(traceQuery(source, id));
  const annotator = useAnnotator();
  const walk = useTraceWalk(id, filter, (next) => go({ id: next, focus: carriedOver(focus) }));

  const position = walk.context?.position;
  useEffect(() => {
    if (position) rememberPlace(filter, { id, index: position - 1 });
  }, [filter, id, position]);

  if (trace.data && !annotator.isLoading) {
    return (
      <TraceView
        stored={trace.data}
        filter={filter}
        walk={walk}
        annotator={annotator}
        focus={focus}
        onFocus={(next) => go({ focus: next })}
        convention={convention}
        onConvention={(next) => go({ convention: next })}
        probing={{ probe, onProbe: (next) => go({ probe: next }) }}
      />
    );
  }
  if (!trace.error) return <LoadingState what="the trace" />;
  return (
    <>
      {toFailure(trace.error).code === "not-found" ? (
        <NoSuchTrace filter={filter} />
      ) : (
        <ErrorState error={trace.error} onRetry={trace.refetch} />
      )}
      <UnsavedNotice />
    </>
  );
}
