import clsx from "clsx";
import { Flag, type LucideIcon, Pencil, Undo2 } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useSource } from "#components/providers/source.tsx";
import { Button } from "#components/ui/button.tsx";
import { Kbd } from "#components/ui/kbd.tsx";
import { AnnotatorButton } from "./annotator-button.tsx";
import { JudgementList, type SignedJudgement } from "./judgement-list.tsx";
import { AT_REST, BAR_BUTTON, LabelButtons } from "./label-buttons.tsx";
import { NoteEditor } from "./note-editor.tsx";
import { SAVE_WORDS, SaveStatus } from "./save-status.tsx";
import { UnsavedNotice } from "./unsaved-notice.tsx";
import type { Annotator } from "./use-annotator.ts";
import type { Labelling } from "./use-labelling.ts";

interface ToolProps extends ComponentProps<"button"> {
  shortcut: string;
  /** Stands in for the words on a narrow screen. */
  Icon: LucideIcon;
  children: string;
}

function Tool({ shortcut, Icon, children, ...props }: ToolProps) {
  return (
    <button
      type="button"
      aria-keyshortcuts={shortcut}
      title={children}
      className={clsx(BAR_BUTTON, AT_REST, "shrink-0 max-sm:w-10")}
      {...props}
    >
      <span aria-hidden className="contents max-sm:hidden">
        <Kbd>{shortcut}</Kbd>
      </span>
      <Icon aria-hidden className="size-4 min-[87.5rem]:hidden" />
      <span className="max-[87.5rem]:sr-only">{children}</span>
    </button>
  );
}

function MarkingPrompt({ onCancel }: { onCancel: () => void }) {
  return (
    <div
      role="status"
      className="flex items-center gap-3 border-b bg-accent-soft px-4 py-1.5 sm:px-6"
    >
      <p className="flex-1">
        Choose the first step that says something false
        <span className="pointer-coarse:hidden">
          : click it, or use <Kbd>↑</Kbd> <Kbd>↓</Kbd> and <Kbd>Enter</Kbd>
        </span>
        .
      </p>
      <Button onClick={onCancel}>Cancel</Button>
    </div>
  );
}

/** The annotator's own label is on its button, so of their judgement only the note is listed. */
function listedJudgements({ mine, others, saveState, task }: Labelling): SignedJudgement[] {
  const signed = others.map((other) => ({ ...other, author: other.annotator }));
  if (!mine.note || task === "noting") return signed;
  const author = saveState === "saved" ? "Your note" : `Your note (${SAVE_WORDS[saveState]})`;
  return [{ author, label: null, marks: [], note: mine.note }, ...signed];
}

interface LabelBarProps {
  traceId: string;
  annotator: Annotator;
  labelling: Labelling;
  /** `null` where there is no step to mark. */
  mark: { removes: boolean; onPress: () => void } | null;
  /** Goes at the far end. */
  children: ReactNode;
}

export function LabelBar({ traceId, annotator, labelling, mark, children }: LabelBarProps) {
  const { workbench } = useSource();
  const { mine, saveState, change, task, setTask } = labelling;
  const isUnsigned = annotator.name === null;

  return (
    <div className="shrink-0">
      <UnsavedNotice />
      <section aria-label="Labelling" className="border-t bg-card">
        <JudgementList judgements={listedJudgements(labelling)} />
        {task === "marking" && <MarkingPrompt onCancel={() => setTask(null)} />}
        {task === "noting" && (
          <NoteEditor
            key={traceId}
            note={mine.note}
            onSave={(note) => change({ note })}
            onClose={() => setTask(null)}
          />
        )}
        <div className="flex flex-wrap items-center gap-1.5 px-3 py-2 sm:gap-x-2 sm:px-5 sm:py-2.5">
          {workbench ? (
            <>
              <div className="min-w-0 max-sm:max-w-20">
                <AnnotatorButton annotator={annotator} />
              </div>
              <LabelButtons
                chosen={mine.label}
                saveState={saveState}
                disabled={isUnsigned}
                onChoose={(label) => change({ label })}
              />
              <span aria-hidden className="mx-1 h-5 border-l max-xl:hidden" />
              <Tool shortcut="e" Icon={Flag} disabled={isUnsigned || !mark} onClick={mark?.onPress}>
                {mark?.removes ? "Remove mark" : "Mark first error"}
              </Tool>
              <Tool
                shortcut="n"
                Icon={Pencil}
                disabled={isUnsigned}
                onClick={() => setTask("noting")}
              >
                Note
              </Tool>
              <Tool
                shortcut="0"
                Icon={Undo2}
                disabled={mine.label === null}
                onClick={() => change({ label: null })}
              >
                Take back
              </Tool>
            </>
          ) : (
            <p className="px-1 text-muted">This copy is read-only.</p>
          )}
          <div className="ml-auto flex items-center gap-1 sm:gap-3">
            {workbench && <SaveStatus />}
            {children}
          </div>
        </div>
      </section>
    </div>
  );
}
