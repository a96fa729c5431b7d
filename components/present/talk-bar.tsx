import clsx from "clsx";
import { ChevronLeft, ChevronRight, Maximize, QrCode, X } from "lucide-react";
import { Link } from "#components/providers/navigation.tsx";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { PHASE_TITLES, phaseStarts } from "./beats.ts";
import type { Talk } from "./use-talk.ts";

export function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.documentElement.requestFullscreen();
}

interface TalkBarProps {
  talk: Talk;
  stops: number;
  /** The stop's own page. */
  view: string;
  onQr: () => void;
}

export function TalkBar({ talk, stops, view, onQr }: TalkBarProps) {
  const { stop, beats, beat, go, back, forward } = talk;
  const current = beats[beat]?.phase;
  return (
    <nav
      aria-label="Presenting"
      // A clicked button that took the focus would take Space too.
      onMouseDown={(event) => event.preventDefault()}
      className="flex shrink-0 items-center gap-1 border-t bg-card px-2 py-1 sm:px-4"
    >
      <Link
        href={view}
        aria-label="Leave, for the full view"
        title="Leave (Esc)"
        className={`${buttonClass("quiet")} px-2!`}
      >
        <X aria-hidden size={16} />
      </Link>
      <p aria-live="polite" className="shrink-0 text-muted tabular-nums max-md:mr-auto md:mr-3">
        {stops > 1 && `${stop + 1} of ${stops}`}
        {current && (
          <span className="md:sr-only">{`${stops > 1 ? " · " : ""}${PHASE_TITLES[current]}`}</span>
        )}
      </p>
      <div className="mr-auto flex max-md:hidden">
        {phaseStarts(beats).map(({ phase, beat: start }) => (
          <Button
            key={phase}
            tone="quiet"
            aria-current={phase === current ? "step" : undefined}
            className={clsx(
              "px-2.5!",
              phase === current && "bg-accent-soft font-semibold text-ink!",
            )}
            onClick={() => go(stop, start)}
          >
            {PHASE_TITLES[phase]}
          </Button>
        ))}
      </div>
      <Button
        tone="quiet"
        className="px-2!"
        aria-label="QR code"
        title="QR code (Q)"
        onClick={onQr}
      >
        <QrCode aria-hidden size={16} />
      </Button>
      <Button
        tone="quiet"
        className="px-2! max-md:hidden"
        aria-label="Full screen"
        title="Full screen (F)"
        onClick={toggleFullScreen}
      >
        <Maximize aria-hidden size={16} />
      </Button>
      <Button
        aria-label="Back"
        aria-disabled={!back}
        className="aria-disabled:opacity-40"
        onClick={back ?? undefined}
      >
        <ChevronLeft aria-hidden size={16} />
      </Button>
      <Button
        tone="primary"
        aria-label="Next"
        aria-disabled={!forward}
        className="px-5! aria-disabled:opacity-40"
        onClick={forward ?? undefined}
      >
        <ChevronRight aria-hidden size={16} />
      </Button>
    </nav>
  );
}
