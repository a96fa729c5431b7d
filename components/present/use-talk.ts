import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useNavigation, withParams } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { type Choice, focusFromParams } from "#components/trace/focus.ts";
import { stepMentions } from "#components/trace/header/step-mentions.ts";
import { sentencesOf } from "#components/trace/use-reading.ts";
import { splitAddress, useEagerAddress } from "#components/ui/use-eager-address.ts";
import { traceQuery } from "#lib/client/trace-queries.ts";
import type { TourStop } from "#lib/schema/share/tour.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { isWholePrompt } from "#lib/trace/item-keys.ts";
import { PRESENT_PAGE, stagedProbe, traceIdOfView } from "./addresses.ts";
import { type Beat, beatsOf } from "./beats.ts";

/** Stepping back into a stop lands on its end, before it is known how long it is. */
const LAST = "last";

export interface Talk {
  /** Of this very moment. */
  address: string;
  stop: number;
  /** `null` where the stop is not a trace. */
  trace: UseQueryResult<TraceRecord> | null;
  /** Empty for a stop that is shown all at once. */
  beats: Beat[];
  beat: number;
  go(stop: number, beat?: number): void;
  forward: (() => void) | null;
  back: (() => void) | null;
}

function within(text: string | null, count: number): number {
  const wanted = text === LAST ? count : Math.floor(Number(text)) || 1;
  return Math.max(0, Math.min(wanted, count) - 1);
}

function beatsOfStop(trace: TraceRecord | undefined, view: string): Beat[] {
  const { params } = splitAddress(view);
  if (!trace || stagedProbe(params)) return [];
  const sentence = isWholePrompt(trace) ? 0 : sentencesOf(trace.story).length;
  const rows = { sentence, rule: trace.rules.length, step: trace.steps.length };
  const [named] = stepMentions(trace.verdictReason ?? "", rows.step);
  const deciding: Choice | null = named ? { part: "step", index: named.index } : null;
  return beatsOf(rows, focusFromParams(params).choice ?? deciding);
}

/** The place in a tour. It lives in the address, so a reload or a QR code finds it again. */
export function useTalk(stops: TourStop[]): Talk {
  const source = useSource();
  const [address, setAddress] = useEagerAddress(withParams(PRESENT_PAGE, useNavigation().params));
  const { params } = splitAddress(address);
  const stop = within(params.get("stop"), stops.length);
  const view = stops[stop]?.view ?? "";
  const id = traceIdOfView(view);
  const query = traceQuery(source, id ?? "");
  const trace = useQuery({ ...query, queryFn: id ? query.queryFn : skipToken });
  const beats = useMemo(() => beatsOfStop(trace.data, view), [trace.data, view]);
  const beat = within(params.get("beat"), beats.length);

  function go(toStop: number, toBeat = 0): void {
    if (toStop < 0 || toStop >= stops.length) return;
    params.set("stop", String(toStop + 1));
    params.set("beat", toBeat === Infinity ? LAST : String(toBeat + 1));
    setAddress(withParams(PRESENT_PAGE, params));
  }

  const forward = () => (beat < beats.length - 1 ? go(stop, beat + 1) : go(stop + 1));
  const back = () => (beat > 0 ? go(stop, beat - 1) : go(stop - 1, Infinity));
  const isAtEnd = stop === stops.length - 1 && beat >= beats.length - 1;
  return {
    address,
    stop,
    trace: id ? trace : null,
    beats,
    beat,
    go,
    forward: isAtEnd || trace.isLoading ? null : forward,
    back: stop === 0 && beat === 0 ? null : back,
  };
}
