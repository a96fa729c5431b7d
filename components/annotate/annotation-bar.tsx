import clsx from "clsx";
import { Check, ChevronLeft, ChevronRight, Pencil, SkipForward, Undo2, X } from "lucide-react";
import { BarTool } from "#components/labels/bar-tool.tsx";
import { AT_REST, BAR_BUTTON, LabelButtons } from "#components/labels/label-buttons.tsx";
import { MARK_ICONS } from "#components/labels/mark-icon.tsx";
import { MarkQuote } from "#components/labels/mark-quote.tsx";
import { MarkingPrompt } from "#components/labels/marking-prompt.tsx";
import { MARK_TITLES, markKey, type PartMarkKind } from "#components/labels/marks.ts";
import { NoteEditor } from "#components/labels/note-editor.tsx";
import { Kbd } from "#components/ui/kbd.tsx";
import type { Assignment } from "#lib/schema/study/annotation.ts";
import { PracticeFeedback } from "./practice-feedback.tsx";
import type { Marking } from "./use-marking.ts";
import type { Session } from "./use-session.ts";

const PART_TOOLS: [kind: PartMarkKind, shortcut: string][] = [
  ["first-error", "e"],
  ["right", "y"],
  ["wrong", "x"],
];
const ROW = "flex flex-wrap items-center gap-1.5";

interface BarProps {
  session: Session;
  marking: Marking;
}

function OwnRemarks({ session: { mine, isReadOnly }, marking }: BarProps) {
  const note = marking.task?.name === "noting" ? null : mine.note;
  if (mine.marks.length === 0 && !note) return null;
  return (
    <section
      aria-label="Your marks and note"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
      tabIndex={0}
      className="flex max-h-14 sm:max-h-24 flex-wrap items-center gap-x-4 overflow-y-auto border-b px-4 py-1 text-[0.8125rem] -outline-offset-2 sm:px-6"
    >
      {mine.marks.map((mark) => (
        <span key={markKey(mark)} className="flex min-w-0 items-center">
          <MarkQuote mark={mark} />
          <button
            type="button"
            hidden={isReadOnly}
            aria-label={`Remove the mark on “${mark.quote}”`}
            onClick={() => marking.unmark(mark)}
            className="grid pointer-coarse:size-11 size-7 shrink-0 place-items-center rounded-md text-muted hover:bg-sunken"
          >
            <X aria-hidden className="size-3.5" />
          </button>
        </span>
      ))}
      {note && (
        <p dir="auto" className="wrap-anywhere whitespace-pre-wrap py-1">
          <span className="font-medium">Your note:</span> {note}
        </p>
      )}
    </section>
  );
}

function Tags({ session, marking, tags }: BarProps & { tags: string[] }) {
  const isAsked = marking.task?.name === "tagging";
  return (
    <fieldset aria-label="Tags" className={clsx(ROW, "min-w-0 max-sm:order-last sm:ml-auto")}>
      <span role="status" className="flex items-center gap-1.5 px-1 text-muted text-xs">
        {!isAsked && <Kbd>t</Kbd>}
        {isAsked ? "Press a tag's number, or Esc" : "Tags"}
      </span>
      {tags.map((tag, index) => {
        const isOn = session.mine.tags.includes(tag);
        return (
          <button
            key={tag}
            type="button"
            aria-pressed={isOn}
            disabled={session.isReadOnly}
            onClick={() => marking.toggleTag(tag)}
            className={clsx(
              BAR_BUTTON,
              "rounded-full! px-3!",
              isOn ? "border-accent bg-accent-soft text-accent" : AT_REST,
            )}
          >
            {isAsked && <Kbd>{index + 1}</Kbd>}
            {isOn && <Check aria-hidden className="size-3.5" />}
            {tag}
          </button>
        );
      })}
    </fieldset>
  );
}

function Tools({ session: { isReadOnly }, marking }: BarProps) {
  return (
    <>
      <span className="px-1 text-muted text-xs max-sm:hidden lg:w-20">Mark</span>
      {PART_TOOLS.map(([kind, shortcut]) => (
        <BarTool
          key={kind}
          folds="phone"
          shortcut={shortcut}
          Icon={MARK_ICONS[kind]}
          disabled={isReadOnly || !marking.canMark(kind)}
          onClick={() => marking.markChosen(kind)}
        >
          {MARK_TITLES[kind]}
        </BarTool>
      ))}
      <BarTool
        folds="phone"
        shortcut="m"
        Icon={MARK_ICONS.span}
        disabled={isReadOnly}
        // Pressing the button must leave the selection as it is.
        onMouseDown={(event) => event.preventDefault()}
        onClick={marking.markSelection}
      >
        Words
      </BarTool>
      <BarTool
        folds="phone"
        shortcut="n"
        Icon={Pencil}
        disabled={isReadOnly}
        onClick={() => marking.setTask({ name: "noting" })}
      >
        Note
      </BarTool>
    </>
  );
}

export function Moves({ session }: Pick<BarProps, "session">) {
  const { current, wouldSkip } = session;
  return (
    <>
      <BarTool
        folds="phone"
        shortcut="z"
        Icon={Undo2}
        disabled={!session.canUndo}
        onClick={session.undo}
      >
        Undo
      </BarTool>
      <BarTool
        folds="phone"
        shortcut="k"
        Icon={ChevronLeft}
        disabled={!session.canGoBack}
        onClick={session.back}
      >
        Back
      </BarTool>
      {current && (
        <BarTool
          folds="phone"
          shortcut="j"
          Icon={wouldSkip ? SkipForward : ChevronRight}
          onClick={session.forward}
        >
          {wouldSkip ? "Skip" : "Next"}
        </BarTool>
      )}
    </>
  );
}

export function AnnotationBar(props: BarProps & { assignment: Assignment; tags: string[] }) {
  const { assignment, session, marking, tags } = props;
  const { mine } = session;
  const { task, setTask } = marking;

  return (
    <section aria-label="Labelling" className="shrink-0 border-t bg-card">
      {assignment.isPractice && (
        <PracticeFeedback
          feedback={assignment.feedback}
          chosen={mine.label}
          onContinue={session.forward}
        />
      )}
      <OwnRemarks {...props} />
      {task?.name === "marking" && (
        <MarkingPrompt kind={task.kind} onCancel={() => setTask(null)} />
      )}
      {task?.name === "noting" && (
        <NoteEditor
          key={assignment.id}
          note={mine.note}
          onSave={(note) => session.change({ note }, "Note kept.")}
          onClose={() => setTask(null)}
        />
      )}
      <div className="flex gap-1.5 px-3 py-2 max-sm:flex-wrap sm:flex-col sm:gap-2 sm:px-5 sm:py-2.5">
        <div className={clsx(ROW, "max-sm:contents")}>
          <Tools session={session} marking={marking} />
          {tags.length > 0 && <Tags {...props} />}
        </div>
        <div className={clsx(ROW, "max-sm:contents")}>
          <span className="w-20 px-1 font-semibold max-lg:hidden">Your label</span>
          <LabelButtons
            chosen={mine.label}
            saveState={session.saveState}
            disabled={session.isReadOnly}
            onChoose={session.label}
          />
          <div className={clsx(ROW, "ml-auto")}>
            <Moves session={session} />
          </div>
        </div>
      </div>
    </section>
  );
}
