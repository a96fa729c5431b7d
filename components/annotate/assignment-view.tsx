import clsx from "clsx";
import { memo, useLayoutEffect, useMemo, useRef } from "react";
import { flagsOf } from "#components/labels/marks.ts";
import type { Choice } from "#components/trace/focus.ts";
import { Answer } from "#components/trace/header/answer-line.tsx";
import { usePalette } from "#components/trace/palette.ts";
import { Passage } from "#components/trace/text/passage.tsx";
import { TracePanes } from "#components/trace/trace-panes.tsx";
import { useParts } from "#components/trace/use-reading.ts";
import { useKeys } from "#components/ui/use-keys.ts";
import { callOf } from "#lib/schema/call.ts";
import type { Assignment } from "#lib/schema/study/annotation.ts";
import { itemTitle } from "#lib/trace/item-keys.ts";
import { blindRecord } from "./blind-record.ts";
import { assignmentKeys } from "./keys.ts";
import type { Marking } from "./use-marking.ts";
import type { Session } from "./use-session.ts";
import { WordPicker } from "./word-picker.tsx";

const SHOWN_ANSWER_LENGTH = 80;

/** The outbox and the queue report several times for each label, and none of it is the panes'. */
const Panes = memo(TracePanes);

interface AssignmentViewProps {
  assignment: Assignment;
  session: Session;
  marking: Marking;
  tags: string[];
}

export function AssignmentView({ assignment, session, marking, tags }: AssignmentViewProps) {
  const { id, trace } = assignment;
  const { marks } = session.mine;
  const { task } = marking;
  const record = useMemo(() => blindRecord(trace), [trace]);
  const calls = useMemo(() => trace.outputs.map(callOf), [trace]);
  const flags = useMemo(() => flagsOf(trace, marks, "you"), [trace, marks]);
  const palette = usePalette(record);
  useKeys(assignmentKeys(session, marking, useParts(record), tags));

  // The panes stay from trace to trace, which is quicker than making them anew.
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    window.getSelection()?.removeAllRanges();
    page.current?.querySelector("h1")?.focus({ preventScroll: true });
    page.current?.scrollTo(0, 0);
    for (const pane of page.current?.querySelectorAll("section") ?? []) pane.scrollTo(0, 0);
  }, [id]);

  const pick = task?.name === "marking" && ((part: Choice) => marking.markPart(part, task.kind));
  const wordsFrom = marking.chosen ?? { call: calls.length - 1, start: 0 };

  return (
    <div
      ref={page}
      aria-busy={session.isMoving}
      className={clsx(
        "relative flex min-h-0 flex-1 flex-col gap-2.5 overflow-y-auto px-3 pb-3 sm:px-6",
        session.isMoving && "opacity-50 transition-opacity delay-200",
      )}
    >
      <div key={id} className="flex min-h-12 shrink-0 flex-wrap items-end gap-x-7 gap-y-1.5">
        <h1
          tabIndex={-1}
          className="max-h-32 min-w-0 overflow-y-auto pb-px font-semibold font-serif text-[1.375rem] leading-tight outline-none"
        >
          <Passage text={itemTitle(record)} palette={palette} length={400} />
        </h1>
        {record.answer !== null && (
          <dl>
            <Answer title="True answer">
              <Passage text={record.answer} palette={palette} length={SHOWN_ANSWER_LENGTH} />
            </Answer>
          </dl>
        )}
      </div>
      <Panes
        record={record}
        calls={calls}
        showsChecks={false}
        showsPrompt={false}
        fitsTablet
        showsLanes={trace.evidence !== null}
        focus={marking.focus}
        onFocus={marking.setFocus}
        onPick={pick || undefined}
        flags={flags}
        marks={marks}
      />
      {task?.name === "picking-words" && (
        <WordPicker
          output={trace.outputs[wordsFrom.call] ?? ""}
          origin={wordsFrom}
          onPick={marking.markWords}
          onClose={() => marking.setTask(null)}
        />
      )}
    </div>
  );
}
