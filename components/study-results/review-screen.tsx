"use client";

import { skipToken, useQuery, useQueryClient } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { useEffect, useState } from "react";
import { Link, useNavigation, withParams } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { studyResults } from "#components/studies/addresses.ts";
import { tracePath } from "#components/trace/trace-address.ts";
import { WalkButtons } from "#components/trace/walk-buttons.tsx";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { Kbd } from "#components/ui/kbd.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { EmptyState, ErrorState, LoadingState } from "#components/ui/states.tsx";
import { splitAddress, useEagerAddress } from "#components/ui/use-eager-address.ts";
import { useKeys } from "#components/ui/use-keys.ts";
import { traceQuery } from "#lib/client/trace-queries.ts";
import { selectionToParams } from "#lib/query/study/selection.ts";
import { type StudyEntry, StudySelection } from "#lib/schema/study/study-results.ts";
import { formatCount } from "#lib/text/wording.ts";
import { reviewHref } from "./addresses.ts";
import { ReviewTrace } from "./review-trace.tsx";
import { describeSelection } from "./selection-text.ts";
import { useDisputes } from "./use-disputes.ts";

interface WalkProps {
  id: string;
  selection: StudySelection;
  /** A ruling may take a trace out of the selection. It stays here, to be gone back to. */
  entries: StudyEntry[];
}

function NothingHere({ id, title }: { id: string; title: string }) {
  return (
    <EmptyState title={title}>
      <Link href={studyResults(id)} className={buttonClass()}>
        Back to the results
      </Link>
    </EmptyState>
  );
}

function Walk({ id, selection, entries }: WalkProps) {
  const source = useSource();
  const client = useQueryClient();
  const { pathname, params, navigate } = useNavigation();
  const [address, setAddress] = useEagerAddress(withParams(pathname, params));
  const disputes = useDisputes(id, selection, entries);
  const isOpen = (entry: StudyEntry): boolean => disputes?.open.has(entry.id) ?? false;
  const [start] = useState(() => entries.find(isOpen) ?? entries[0]);
  // Rulings made with the verdict in view would flatter the checker.
  const [showsChecks, setShowsChecks] = useState(
    Boolean(selection.checker ?? selection.verdict ?? selection.firstError),
  );

  const traceId = splitAddress(address).params.get("trace") ?? start?.id ?? "";
  const position = entries.findIndex((entry) => entry.id === traceId);
  const [previous, next] = [entries[position - 1], entries[position + 1]];
  const neighbours = { previous, next };
  const others = [...entries.slice(position + 1), ...entries.slice(0, Math.max(0, position))];
  const afterRuling = disputes ? others.find(isOpen) : next;
  const query = useQuery(traceQuery(source, traceId));
  const left = disputes?.open.size ?? 0;

  useEffect(() => {
    for (const entry of [next, afterRuling]) {
      if (entry) void client.prefetchQuery(traceQuery(source, entry.id));
    }
  }, [client, source, next, afterRuling]);

  function show(entry: StudyEntry | undefined): void {
    if (!entry) return;
    const wanted = selectionToParams(selection);
    wanted.set("trace", entry.id);
    setAddress(withParams(pathname, wanted));
  }

  useKeys({
    j: () => show(next),
    k: () => show(previous),
    c: () => setShowsChecks(!showsChecks),
    u: () => navigate(studyResults(id)),
  });

  const separator = <ChevronRight aria-hidden className="size-3 shrink-0" />;
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-x-4 px-3 pt-2 text-[13px] text-muted sm:px-6">
        <nav aria-label="Breadcrumb" className="flex grow flex-wrap items-center gap-1">
          <Link href={studyResults(id)} className="hover:text-ink hover:underline">
            Results
          </Link>
          {separator}
          {describeSelection(selection)}
          {separator}
          <span aria-live="polite" className="tabular-nums">
            {position === -1
              ? "No longer one of them"
              : `${formatCount(position + 1)} of ${formatCount(entries.length)}`}
            {left > 0 && `, ${formatCount(left)} without a ruling`}
          </span>
          {disputes?.areSettled && (
            <Link href={studyResults(id)} className={`${LINK_CLASS} ml-2 font-medium text-good`}>
              Each has a ruling. See the results
            </Link>
          )}
        </nav>
        {showsChecks && query.data && (
          <Link href={tracePath(traceId)} className={LINK_CLASS}>
            {query.data.run.name}
          </Link>
        )}
        <Button tone="quiet" className="-mx-3" onClick={() => setShowsChecks(!showsChecks)}>
          {showsChecks ? "Hide" : "Show"} checker and run <Kbd>c</Kbd>
        </Button>
      </div>
      {!query.data && query.isError && <ErrorState error={query.error} onRetry={query.refetch} />}
      {!query.data && !query.isError && <LoadingState what="the trace" />}
      {query.data && (
        <ReviewTrace
          key={traceId}
          study={id}
          trace={query.data}
          showsChecks={showsChecks}
          onRuled={() => show(afterRuling)}
        >
          <WalkButtons
            walk={{
              canMove: (way) => Boolean(neighbours[way]),
              move: (way) => show(neighbours[way]),
            }}
          />
        </ReviewTrace>
      )}
    </>
  );
}

/** The traces behind any figure of a study, one after another. The owner can rule on each. */
export function ReviewScreen({ id }: { id: string }) {
  const { workbench } = useSource();
  const { params } = useNavigation();
  const selection = StudySelection.safeParse(Object.fromEntries(params)).data;
  const key = selection && reviewHref(id, selection);
  const query = useQuery({
    queryKey: ["study-traces", key],
    queryFn: workbench && selection ? () => workbench.listStudyTraces(id, selection) : skipToken,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });

  if (!selection) return <NothingHere id={id} title="This address names no traces" />;
  if (query.isError) return <ErrorState error={query.error} onRetry={query.refetch} />;
  if (!query.data) return <LoadingState what="traces" />;
  if (query.data.items.length === 0) return <NothingHere id={id} title="No trace fits" />;
  return <Walk key={key} id={id} selection={selection} entries={query.data.items} />;
}
