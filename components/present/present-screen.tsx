"use client";

import { useMemo, useState } from "react";
import { Link, useNavigation } from "#components/providers/navigation.tsx";
import { useTours } from "#components/tours/use-tours.ts";
import { buttonClass } from "#components/ui/button.tsx";
import { LoadGuard } from "#components/ui/load-guard.tsx";
import { EmptyState, ErrorState, LoadingState } from "#components/ui/states.tsx";
import { splitAddress } from "#components/ui/use-eager-address.ts";
import { type KeyHandlers, targetIsIn, useKeys } from "#components/ui/use-keys.ts";
import { useTitle } from "#components/ui/use-title.ts";
import { toFailure } from "#lib/schema/errors.ts";
import { type TourStop, View } from "#lib/schema/share/tour.ts";
import { phaseStarts } from "./beats.ts";
import { QrStage } from "./deferred-stages.ts";
import { TalkBar, toggleFullScreen } from "./talk-bar.tsx";
import { TraceStage } from "./trace-stage.tsx";
import { useLoadedAhead } from "./use-loaded-ahead.ts";
import { type Talk, useTalk } from "./use-talk.ts";
import { ViewStage } from "./view-stage.tsx";

/** `zoom`, unlike a font size, also enlarges lanes and charts, which are laid out in pixels. */
const LARGE_TYPE =
  "min-[1200px]:[zoom:1.15] min-[1400px]:[zoom:1.25] min-[1600px]:[zoom:1.4] min-[1900px]:[zoom:1.6] min-[2500px]:[zoom:2.1]";

function Stage({ talk: { trace, beats, beat }, view }: { talk: Talk; view: string }) {
  if (!trace) return <ViewStage view={view} />;
  if (trace.data) {
    return <TraceStage stored={trace.data} params={splitAddress(view).params} beat={beats[beat]} />;
  }
  if (trace.error && toFailure(trace.error).code === "not-found") {
    return <EmptyState title="This stop's trace is gone">The talk goes on with Next.</EmptyState>;
  }
  if (trace.error) return <ErrorState error={trace.error} onRetry={trace.refetch} />;
  return <LoadingState what="the trace" />;
}

interface PresenterProps {
  title: string;
  stops: TourStop[];
  tour?: string;
}

function Presenter({ title, stops, tour }: PresenterProps) {
  const { navigate } = useNavigation();
  const talk = useTalk(stops);
  const [cover, setCover] = useState<"qr" | "blank" | null>(null);
  const { view, caption } = stops[talk.stop] as TourStop;
  const toggle = (wanted: typeof cover) => () => setCover(cover === wanted ? null : wanted);
  const uncoverOr = (move: (() => void) | null) => () => (cover ? setCover(null) : move?.());
  const [forward, back] = [uncoverOr(talk.forward), uncoverOr(talk.back)];
  useTitle(title);
  useLoadedAhead(stops);

  function skipPhase(): void {
    const next = phaseStarts(talk.beats).find(({ beat }) => beat > talk.beat);
    if (next) talk.go(talk.stop, next.beat);
    else forward();
  }

  // Clickers send the arrows or the page keys, and a full stop or B to blank the screen.
  const keys: KeyHandlers = {
    ArrowRight: (event) => (event.shiftKey ? skipPhase() : forward()),
    ArrowDown: forward,
    PageDown: forward,
    " ": (event) => !targetIsIn(event, "button:not([role=tab]), summary, input") && forward(),
    ArrowLeft: back,
    ArrowUp: back,
    PageUp: back,
    Home: () => talk.go(0),
    "]": () => talk.go(talk.stop + 1),
    "[": () => talk.go(talk.stop - 1),
    q: toggle("qr"),
    b: toggle("blank"),
    ".": toggle("blank"),
    f: toggleFullScreen,
    Escape: uncoverOr(() => navigate(view)),
  };
  useKeys(keys, { comesFirst: true });

  return (
    <div className={`flex min-h-0 flex-1 flex-col ${LARGE_TYPE}`}>
      <header className="shrink-0 px-3 pt-3 pb-1 sm:px-6">
        <h1 className="sr-only">{title}</h1>
        <p className="wrap-anywhere font-medium text-accent text-base leading-snug sm:text-lg">
          {caption}
        </p>
      </header>
      <div className="flex min-h-0 flex-1 flex-col">
        <LoadGuard key={cover === "qr" ? cover : talk.stop}>
          {cover === "qr" ? (
            <QrStage
              view={talk.address}
              place={tour ? { tour, stop: talk.stop, view } : undefined}
            />
          ) : (
            <Stage talk={talk} view={view} />
          )}
        </LoadGuard>
      </div>
      <TalkBar
        talk={{ ...talk, forward: talk.forward && forward, back: talk.back && back }}
        stops={stops.length}
        view={view}
        onQr={toggle("qr")}
      />
      {cover === "blank" && (
        <button
          type="button"
          aria-label="Show the screen again"
          className="fixed inset-0 z-50 bg-[#000]"
          onClick={toggle("blank")}
        />
      )}
    </div>
  );
}

export function PresentScreen() {
  const { params } = useNavigation();
  const tours = useTours();
  const view = View.safeParse(params.get("view")).data;
  const alone = useMemo(() => (view ? [{ view, caption: "" }] : null), [view]);
  if (alone) return <Presenter title="Presenting" stops={alone} />;
  if (tours.isLoadingError) return <ErrorState error={tours.error} onRetry={tours.refetch} />;
  if (!tours.data) return <LoadingState what="the tour" />;
  const tour = tours.data.find(({ id }) => id === params.get("tour"));
  if (tour && tour.stops.length > 0) return <Presenter {...tour} tour={tour.id} />;
  return (
    <EmptyState title={tour ? "This tour has no stops yet" : "There is no such tour"}>
      <Link href="/tours" className={buttonClass("primary")}>
        Go to Tours
      </Link>
    </EmptyState>
  );
}
