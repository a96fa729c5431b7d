import clsx from "clsx";
import { CircleHelp } from "lucide-react";
import { useState } from "react";
import { LabelBar } from "#components/labels/label-bar.tsx";
import type { Annotator } from "#components/labels/use-annotator.ts";
import { useLabelling } from "#components/labels/use-labelling.ts";
import { useNavigation } from "#components/providers/navigation.tsx";
import { Button } from "#components/ui/button.tsx";
import type { TraceFilter } from "#lib/query/filter.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { HelpDialog } from "./help-dialog.tsx";
import { OtherRuns } from "./other-runs.tsx";
import { usePalette } from "./palette.ts";
import { listHref } from "./trace-address.ts";
import { TraceHeader, WalkButtons } from "./trace-header.tsx";
import { type ReasoningTab, TracePanes } from "./trace-panes.tsx";
import { useTraceKeys } from "./use-trace-keys.ts";
import type { TraceWalk } from "./use-trace-walk.ts";

/** Where in a trace the reader is. */
export interface Focus {
  tab: ReasoningTab;
  step: number | null;
}

interface TraceViewProps {
  trace: TraceRecord;
  filter: TraceFilter;
  walk: TraceWalk;
  annotator: Annotator;
  focus: Focus;
  onFocus: (focus: Focus) => void;
}

export function TraceView({ trace, filter, walk, annotator, focus, onFocus }: TraceViewProps) {
  const { navigate } = useNavigation();
  const palette = usePalette(trace);
  const labelling = useLabelling(trace, annotator.name);
  const [showsHelp, setShowsHelp] = useState(false);

  const { tab } = focus;
  const step = focus.step !== null && focus.step < trace.steps.length ? focus.step : null;
  const canLabel = annotator.name !== null;
  const canMark = canLabel && trace.steps.length > 0;
  const isMarking = labelling.task === "marking";
  const marksAtOnce = step !== null && tab === "steps";

  function mark(): void {
    if (!canMark) return;
    if (marksAtOnce) {
      labelling.toggleMark(step);
      return;
    }
    labelling.setTask("marking");
    onFocus({ tab: "steps", step: step ?? labelling.markedStep ?? 0 });
  }

  function chooseStep(index: number): void {
    if (isMarking) labelling.toggleMark(index);
    onFocus({ tab, step: index === step && !isMarking ? null : index });
  }

  function moveStep(by: number): void {
    const next = step === null ? 0 : step + by;
    if (trace.steps[next]) onFocus({ tab, step: next });
  }

  function cancel(): void {
    labelling.setTask(null);
    onFocus({ tab, step: null });
  }

  const showTab = (next: ReasoningTab) => onFocus({ tab: next, step });

  useTraceKeys(
    walk,
    {
      label: (label) => labelling.change({ label }),
      note: () => canLabel && labelling.setTask("noting"),
      mark,
      moveStep,
      showTab,
      cancel,
      backToList: () => navigate(listHref(filter)),
      help: () => setShowsHelp(true),
    },
    { tab, isMarking },
  );

  return (
    <>
      <div
        key={trace.id}
        aria-busy={walk.isMoving}
        className={clsx(
          "relative flex min-h-0 flex-1 flex-col gap-2.5 overflow-y-auto px-3 py-3 sm:px-6",
          // Only a move that keeps the reader waiting dims the page.
          walk.isMoving && "opacity-50 transition-opacity delay-200",
        )}
      >
        <TraceHeader trace={trace} filter={filter} palette={palette} walk={walk} />
        <OtherRuns entries={walk.context?.sameItem ?? []} filter={filter} palette={palette} />
        <TracePanes
          record={trace}
          calls={trace.calls}
          tab={tab}
          onTabChange={showTab}
          selection={{ chosen: step, onChoose: chooseStep, flags: labelling.flags }}
        />
      </div>
      {walk.failure && (
        <p role="alert" className="shrink-0 border-t bg-bad-soft px-4 py-2 sm:px-6">
          <strong className="font-semibold text-bad">Still on the same trace. </strong>
          {walk.failure.message} Keys pressed while waiting were not applied.
        </p>
      )}
      <LabelBar
        traceId={trace.id}
        annotator={annotator}
        labelling={labelling}
        mark={
          canMark ? { removes: marksAtOnce && step === labelling.markedStep, onPress: mark } : null
        }
      >
        <div className="flex">
          <WalkButtons walk={walk} />
          <Button
            tone="quiet"
            className="px-2!"
            aria-label="Labels and keys"
            aria-keyshortcuts="?"
            onClick={() => setShowsHelp(true)}
          >
            <CircleHelp aria-hidden className="size-4" />
          </Button>
        </div>
      </LabelBar>
      {showsHelp && <HelpDialog canLabel={canLabel} onClose={() => setShowsHelp(false)} />}
    </>
  );
}
