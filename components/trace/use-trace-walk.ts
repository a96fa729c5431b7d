import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useSource } from "#components/providers/source.tsx";
import { contextQuery, filterKey, traceQuery } from "#lib/client/trace-queries.ts";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import { type Failure, toFailure } from "#lib/schema/errors.ts";
import type { TraceContext } from "#lib/schema/trace.ts";

type Direction = "previous" | "next";
const OPPOSITE = { previous: "next", next: "previous" } as const;

export interface TraceWalk {
  context: TraceContext | undefined;
  canMove: (direction: Direction) => boolean;
  move: (direction: Direction) => void;
  /** Runs the action now or, during a move, on the trace that the move leads to. */
  inTurn: (action: () => void) => void;
  isMoving: boolean;
  /** Why the last move did not happen. */
  failure: Failure | null;
}

/** Moves through a filter. A trace is shown only once it has loaded, and no key is dropped. */
export function useTraceWalk(
  id: string,
  filter: TraceFilter,
  show: (id: string) => void,
): TraceWalk {
  const source = useSource();
  const client = useQueryClient();
  const { data: context } = useQuery(contextQuery(source, id, filter));
  const [isMoving, setIsMoving] = useState(false);
  const [failed, setFailed] = useState<{ id: string; failure: Failure } | null>(null);
  /** Keys pressed during a move. `null` when there is no move. */
  const queue = useRef<(() => void)[] | null>(null);
  /** The way that was walked, since labelling a trace can take it out of the filter. */
  const [trail] = useState(() => new Map<string, string>());
  const latest = useRef<{ id: string; filter: TraceFilter; show: typeof show } | null>(null);

  useLayoutEffect(() => {
    latest.current = { id, filter, show };
    return () => {
      latest.current = null;
    };
  });

  useEffect(() => {
    for (const neighbour of [context?.next, context?.previous]) {
      if (!neighbour) continue;
      void client.prefetchQuery(traceQuery(source, neighbour));
      void client.prefetchQuery(contextQuery(source, neighbour, filter));
    }
  }, [client, source, filter, context?.next, context?.previous]);

  function inTurn(action: () => void): void {
    if (queue.current) queue.current.push(action);
    else action();
  }

  async function walk(direction: Direction): Promise<void> {
    const from = latest.current;
    if (!from) return;
    const to =
      trail.get(trailKey(from.id, from.filter, direction)) ??
      (await client.ensureQueryData(contextQuery(source, from.id, from.filter)))[direction];
    if (to === null) return;
    await Promise.all([
      client.ensureQueryData(traceQuery(source, to)),
      client.ensureQueryData(contextQuery(source, to, from.filter)),
    ]);
    trail.set(trailKey(from.id, from.filter, direction), to);
    trail.set(trailKey(to, from.filter, OPPOSITE[direction]), from.id);
    if (latest.current?.id === from.id) flushSync(() => latest.current?.show(to));
  }

  async function startMove(direction: Direction): Promise<void> {
    const waiting: (() => void)[] = [];
    queue.current = waiting;
    setIsMoving(true);
    setFailed(null);
    try {
      await walk(direction);
    } catch (error) {
      // The keys that wait were meant for a trace that never came into view.
      waiting.length = 0;
      setFailed({ id: latest.current?.id ?? id, failure: toFailure(error) });
    }
    queue.current = null;
    setIsMoving(false);
    for (const action of waiting) {
      // Once a key has opened the note, the keys after it were text and not commands.
      if (!latest.current || document.activeElement instanceof HTMLTextAreaElement) break;
      flushSync(() => inTurn(action));
    }
  }

  return {
    context,
    canMove: (direction) =>
      trail.has(trailKey(id, filter, direction)) || context?.[direction] !== null,
    move: (direction) => inTurn(() => void startMove(direction)),
    inTurn,
    isMoving,
    failure: failed?.id === id ? failed.failure : null,
  };
}

function trailKey(id: string, filter: TraceFilter, direction: Direction): string {
  return JSON.stringify([id, filterKey(filter), direction]);
}
