import { Flag, Pencil, Undo2 } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { BarTool } from "#components/labels/bar-tool.tsx";
import { keyOfLabel, LabelButtons } from "#components/labels/label-buttons.tsx";
import { flagsOf, withMarkToggled } from "#components/labels/marks.ts";
import { NoteEditor } from "#components/labels/note-editor.tsx";
import { SaveStatus } from "#components/labels/save-status.tsx";
import { UnsavedNotice } from "#components/labels/unsaved-notice.tsx";
import { useVerdictSighting } from "#components/labels/verdict-sightings.ts";
import { movedAlong } from "#components/trace/choice-moves.ts";
import { NO_FOCUS } from "#components/trace/focus.ts";
import { AnswerLine } from "#components/trace/header/answer-line.tsx";
import { VerdictLine } from "#components/trace/header/verdict-line.tsx";
import { usePalette } from "#components/trace/palette.ts";
import { Passage } from "#components/trace/text/passage.tsx";
import { TracePanes } from "#components/trace/trace-panes.tsx";
import { useParts } from "#components/trace/use-reading.ts";
import { CheckerNoticeOfIds } from "#components/training/checker-notice.tsx";
import { useKeys } from "#components/ui/use-keys.ts";
import { LabelValue } from "#lib/schema/label.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { itemTitle } from "#lib/trace/item-keys.ts";
import { LabelColumns } from "./label-columns.tsx";
import { useRuling } from "./use-ruling.ts";

/** Imported columns go too, since they often name the model or its reward. */
const NO_ORIGIN = { model: null, strategy: null, sourceId: null, metadata: {} };

interface ReviewTraceProps {
  study: string;
  trace: TraceRecord;
  showsChecks: boolean;
  onRuled: () => void;
  /** Ends the bar. */
  children: ReactNode;
}

export function ReviewTrace(props: ReviewTraceProps) {
  const { study, trace, showsChecks, onRuled, children } = props;
  useVerdictSighting(trace.id, showsChecks);
  const ruling = useRuling(study, trace);
  const { content, settlement, change } = ruling;
  const [focus, setFocus] = useState(NO_FOCUS);
  const [isNoting, setNoting] = useState(false);
  const palette = usePalette(trace);
  const parts = useParts(trace);
  const step = focus.choice?.part === "step" ? trace.steps[focus.choice.index] : undefined;
  const record = showsChecks ? trace : { ...trace, ...NO_ORIGIN };
  const flags = useMemo(
    () => [
      ...settlement.labels.flatMap(({ marks, annotator }) => flagsOf(trace, marks, annotator)),
      ...flagsOf(trace, content.marks, "the ruling"),
    ],
    [trace, settlement, content],
  );

  const takeBack = () => content.label && change?.({ label: null });
  const note = () => setNoting(change !== null);

  function rule(label: LabelValue): void {
    if (!change) return;
    change({ label });
    onRuled();
  }

  function moveStep(by: number): void {
    setFocus({ ...focus, tab: "steps", choice: movedAlong(focus.choice, "step", by, parts) });
  }

  function markFirstError(): void {
    if (step) change?.({ marks: withMarkToggled(content.marks, step, "first-error") });
    else moveStep(1);
  }

  useKeys({
    ...Object.fromEntries(
      LabelValue.options.map((label) => [
        keyOfLabel(label),
        // A key held down would rule on traces unread.
        ({ repeat }: KeyboardEvent) => repeat || rule(label),
      ]),
    ),
    0: takeBack,
    n: note,
    e: markFirstError,
    ArrowDown: () => moveStep(1),
    ArrowUp: () => moveStep(-1),
  });

  return (
    <>
      <div className="relative flex min-h-0 flex-1 flex-col gap-2.5 overflow-y-auto px-3 pb-3 sm:px-6">
        <header className="flex shrink-0 flex-wrap items-end gap-x-7 gap-y-1.5">
          <h1 className="max-h-32 min-w-0 overflow-y-auto pb-px font-semibold font-serif text-[1.375rem] leading-tight">
            <Passage text={itemTitle(trace)} palette={palette} length={400} />
          </h1>
          <AnswerLine record={trace} />
          {showsChecks && (
            <VerdictLine
              record={trace}
              onStep={(index) => setFocus({ ...focus, choice: { part: "step", index } })}
            />
          )}
        </header>
        {showsChecks && <CheckerNoticeOfIds runIds={[trace.run.id]} />}
        <LabelColumns ruling={ruling} />
        <TracePanes
          record={record}
          calls={trace.calls}
          showsChecks={showsChecks}
          showsPrompt={showsChecks}
          focus={focus}
          onFocus={setFocus}
          flags={flags}
          marks={settlement.labels.flatMap(({ marks }) => marks)}
        />
      </div>
      <UnsavedNotice />
      <footer className="shrink-0 border-t bg-card">
        {isNoting && (
          <NoteEditor
            note={content.note}
            onSave={(text) => change?.({ note: text })}
            onClose={() => setNoting(false)}
          />
        )}
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5 px-3 py-2 sm:px-6">
          {change && (
            <>
              <span className="font-medium text-[13px] max-md:hidden">Ruling</span>
              <LabelButtons
                chosen={content.label}
                saveState={ruling.saveState}
                disabled={false}
                onChoose={rule}
              />
              <div className="flex gap-1.5">
                <BarTool shortcut="n" Icon={Pencil} onClick={note}>
                  Note
                </BarTool>
                <BarTool shortcut="e" Icon={Flag} disabled={!step} onClick={markFirstError}>
                  First error
                </BarTool>
                <BarTool shortcut="0" Icon={Undo2} disabled={!content.label} onClick={takeBack}>
                  Take back
                </BarTool>
              </div>
            </>
          )}
          <div className="ml-auto flex items-center gap-1 sm:gap-3">
            {change && <SaveStatus of="rulings" />}
            {children}
          </div>
        </div>
      </footer>
    </>
  );
}
