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
import { filterFromParams, filterToParams, type TraceFilter } from "#lib/query/filter.ts";
import { toFailure } from "#lib/schema/errors.ts";
import { listHref, traceIdIn, tracePath } from "./trace-address.ts";
import { toReasoningTab } from "./trace-panes.tsx";
import { type Focus, TraceView } from "./trace-view.tsx";
import { useTraceWalk } from "./use-trace-walk.ts";

interface Place {
  id: string;
  filter: TraceFilter;
  focus: Focus;
}

/** The address counts steps from 1. */
function readPlace(address: string): Place {
  const { pathname, params } = splitAddress(address);
  const step = Number(params.get("step"));
  return {
    id: traceIdIn(pathname),
    filter: filterFromParams(params),
    focus: {
      tab: toReasoningTab(params.get("tab")),
      step: Number.isInteger(step) && step > 0 ? step - 1 : null,
    },
  };
}

function addressOf({ id, filter, focus }: Place): string {
  const params = filterToParams(filter);
  if (focus.tab !== "steps") params.set("tab", focus.tab);
  if (focus.step !== null) params.set("step", String(focus.step + 1));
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
  const { id, filter, focus } = useMemo(() => readPlace(address), [address]);

  const trace = useQuery(traceQuery(source, id));
  const annotator = useAnnotator();
  const walk = useTraceWalk(id, filter, (next) =>
    setAddress(addressOf({ id: next, filter, focus: { tab: focus.tab, step: null } })),
  );

  const position = walk.context?.position;
  useEffect(() => {
    if (position) rememberPlace(filter, { id, index: position - 1 });
  }, [filter, id, position]);

  if (trace.data && !annotator.isLoading) {
    return (
      <TraceView
        trace={trace.data}
        filter={filter}
        walk={walk}
        annotator={annotator}
        focus={focus}
        onFocus={(next) => setAddress(addressOf({ id, filter, focus: next }))}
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
