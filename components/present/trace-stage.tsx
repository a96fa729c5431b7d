import { useState } from "react";
import { type Focus, focusFromParams } from "#components/trace/focus.ts";
import { usePalette } from "#components/trace/palette.ts";
import { RevealedContext } from "#components/trace/revealed.ts";
import { Passage } from "#components/trace/text/passage.tsx";
import { TracePanes } from "#components/trace/trace-panes.tsx";
import { useConvention } from "#components/trace/use-convention.ts";
import { ConventionName } from "#lib/schema/convention.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { itemTitle } from "#lib/trace/item-keys.ts";
import type { Beat } from "./beats.ts";
import { Conclusion } from "./conclusion.tsx";
import { ProbeStage, Refutation } from "./deferred-stages.ts";

/** On a phone the conclusion floats over the panes, so their end is brought up above it. */
function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

interface TraceStageProps {
  stored: TraceRecord;
  /** Of the stop's address. */
  params: URLSearchParams;
  /** `undefined` for a trace's probes, which are shown at once. */
  beat: Beat | undefined;
}

function Unfolding({
  trace,
  params,
  beat,
}: {
  trace: TraceRecord;
  params: URLSearchParams;
  beat: Beat;
}) {
  // What the speaker clicks holds until the next beat.
  const [clicked, setClicked] = useState<{ beat: Beat; focus: Focus }>();
  const own: Focus = { ...focusFromParams(params), tab: "steps", choice: beat.choice };
  const isEnding = beat.phase === "ask" || beat.phase === "verdict";

  if (beat.phase === "counterexample")
    return <Refutation trace={trace} index={beat.choice?.index ?? 0} />;
  return (
    <RevealedContext value={beat.revealed}>
      <TracePanes
        record={trace}
        calls={trace.calls}
        focus={clicked?.beat === beat ? clicked.focus : own}
        onFocus={(focus) => setClicked({ beat, focus })}
      />
      {isEnding && (
        <>
          <div className="sticky -bottom-3 z-20 -mb-3 shrink-0 bg-page pb-3">
            <Conclusion trace={trace} isAsking={beat.phase === "ask"} />
          </div>
          <div key={beat.phase} ref={bringIntoView} className="-mt-2.5 scroll-mb-3" />
        </>
      )}
    </RevealedContext>
  );
}

export function TraceStage({ stored, params, beat }: TraceStageProps) {
  const trace = useConvention(
    stored,
    ConventionName.safeParse(params.get("convention")).data ?? null,
  );
  const palette = usePalette(trace);
  return (
    <div className="relative flex min-h-0 flex-1 flex-col gap-2.5 overflow-y-auto px-3 pb-3 sm:px-6">
      <div className="flex shrink-0 flex-wrap items-baseline justify-between gap-x-6">
        <h2 className="font-semibold font-serif text-2xl">
          <Passage text={itemTitle(trace)} palette={palette} length={200} />
        </h2>
        <p className="wrap-anywhere text-muted">{trace.run.name}</p>
      </div>
      {beat ? (
        <Unfolding trace={trace} params={params} beat={beat} />
      ) : (
        <ProbeStage trace={trace} probe={params.get("probe")} />
      )}
    </div>
  );
}
