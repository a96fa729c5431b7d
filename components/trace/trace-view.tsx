import clsx from "clsx";
import { CircleHelp } from "lucide-react";
import { useState } from "react";
import { ChecksToggle, useShowsChecks } from "#components/labels/checks-toggle.tsx";
import { LabelBar } from "#components/labels/label-bar.tsx";
import type { Annotator } from "#components/labels/use-annotator.ts";
import { useLabelling } from "#components/labels/use-labelling.ts";
import { useVerdictSighting } from "#components/labels/verdict-sightings.ts";
import { ProbeButton, type Probing } from "#components/probes/probe-button.tsx";
import { useNavigation } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { ShareButton } from "#components/share/share-button.tsx";
import { CheckerNoticeOfIds } from "#components/training/checker-notice.tsx";
import { Button } from "#components/ui/button.tsx";
import { deferred } from "#components/ui/deferred.tsx";
import { LoadingState } from "#components/ui/states.tsx";
import { useTitle } from "#components/ui/use-title.ts";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { itemTitle } from "#lib/trace/item-keys.ts";
import { exists, movedAcross, movedAlong } from "./choice-moves.ts";
import type { Choice, Focus } from "./focus.ts";
import { TraceHeader } from "./header/trace-header.tsx";
import { TrialNotice } from "./header/trial-notice.tsx";
import { LinkedQuestions } from "./linked-questions.tsx";
import { OtherRuns } from "./other-runs.tsx";
import { usePalette } from "./palette.ts";
import { listHref } from "./trace-address.ts";
import { TracePanes } from "./trace-panes.tsx";
import { useConvention } from "./use-convention.ts";
import { useParts } from "./use-reading.ts";
import { useTraceKeys } from "./use-trace-keys.ts";
import type { TraceWalk } from "./use-trace-walk.ts";
import { WalkButtons } from "./walk-buttons.tsx";

interface TraceViewProps {
  stored: TraceRecord;
  filter: TraceFilter;
  walk: TraceWalk;
  annotator: Annotator;
  focus: Focus;
  onFocus: (focus: Focus) => void;
  convention: ConventionName | null;
  onConvention: (convention: ConventionName | null) => void;
  probing: Probing;
}

const ProbeView = deferred(
  async () => (await import("#components/probes/probe-view.tsx")).ProbeView,
  <LoadingState what="the probes" />,
);

const HelpDialog = deferred(async () => (await import("./help-dialog.tsx")).HelpDialog);
const JudgeLines = deferred(
  async () => (await import("#components/judge/judge-lines.tsx")).JudgeLines,
);

export function TraceView(props: TraceViewProps) {
  const { stored, filter, walk, annotator, focus, onFocus, convention, onConvention } = props;
  const { probing } = props;
  const trace = useConvention(stored, convention);
  useTitle(itemTitle(stored));
  const { navigate } = useNavigation();
  const palette = usePalette(trace);
  const parts = useParts(trace);
  const [showsChecks, setShowsChecks] = useShowsChecks();
  // A filter on one verdict gives it away, even with the checker hidden.
  useVerdictSighting(trace.id, showsChecks || filter.facets.verdict?.length === 1);
  const labelling = useLabelling(trace, annotator.name);
  const [showsHelp, setShowsHelp] = useState(false);

  const { workbench } = useSource();
  const mayBeJudged = trace.verdict === "unchecked" || trace.labels.length > 0;

  const { tab } = focus;
  const choice = focus.choice && exists(focus.choice, parts) ? focus.choice : null;
  const step = choice?.part === "step" ? choice.index : null;
  const canLabel = annotator.name !== null;
  const canMark = canLabel && trace.steps.length > 0;
  const isMarking = labelling.task === "marking";
  const marksAtOnce = step !== null && tab === "steps";

  function choose(next: Choice | null): void {
    onFocus({ ...focus, choice: next, tab: next?.part === "step" ? "steps" : tab });
  }

  function mark(): void {
    if (!canMark) return;
    if (marksAtOnce) {
      labelling.toggleMark(step);
      return;
    }
    labelling.setTask("marking");
    choose({ part: "step", index: step ?? labelling.markedStep ?? 0 });
  }

  function markByClick(picked: Choice): void {
    if (picked.part === "step") labelling.toggleMark(picked.index);
    choose(picked);
  }

  function cancel(): void {
    labelling.setTask(null);
    choose(null);
  }

  useTraceKeys(
    walk,
    {
      label: (label) => labelling.change({ label }),
      note: () => canLabel && labelling.setTask("noting"),
      mark,
      moveChoice: (part, by) => choose(movedAlong(choice, part, by, parts)),
      crossPanes: (by) => isMarking || choose(movedAcross(choice, by, parts)),
      toggleChecks: () => setShowsChecks(!showsChecks),
      showTab: (next) => onFocus({ ...focus, tab: next }),
      cancel,
      backToList: () => navigate(listHref(filter)),
      help: () => setShowsHelp(true),
    },
    { tab, chosenPart: choice?.part, isMarking },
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
        <TraceHeader
          trace={trace}
          filter={filter}
          palette={palette}
          walk={walk}
          showsChecks={showsChecks}
          onStep={(index) => choose({ part: "step", index })}
        >
          <LinkedQuestions
            entries={walk.context?.linked ?? []}
            filter={filter}
            palette={palette}
            showsChecks={showsChecks}
          />
          <ChecksToggle />
          <ProbeButton {...probing} />
          <ShareButton look="small" />
        </TraceHeader>
        {showsChecks && <CheckerNoticeOfIds runIds={[trace.run.id]} />}
        {showsChecks && workbench && mayBeJudged && (
          <JudgeLines workbench={workbench} trace={trace} />
        )}
        {trace.convention !== stored.convention && (
          <TrialNotice
            stored={stored}
            tried={trace}
            showsChecks={showsChecks}
            onEnd={() => onConvention(null)}
          />
        )}
        <OtherRuns entries={walk.context?.sameItem ?? []} filter={filter} palette={palette} />
        {probing.probe !== null ? (
          <ProbeView trace={trace} {...probing} />
        ) : (
          <TracePanes
            record={trace}
            calls={trace.calls}
            showsChecks={showsChecks}
            focus={{ ...focus, choice }}
            onFocus={onFocus}
            onPick={isMarking ? markByClick : undefined}
            flags={labelling.flags}
            marks={labelling.marks}
            conventions={{
              onTry: (name) => onConvention(name === stored.convention ? null : name),
              dataset: stored.dataset,
              onStored: () => onConvention(null),
            }}
          />
        )}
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
