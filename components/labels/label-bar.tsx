import { Flag, Pencil, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { useSource } from "#components/providers/source.tsx";
import { NO_LABEL } from "#lib/client/label-outbox.ts";
import { AnnotatorButton } from "./annotator-button.tsx";
import { BarTool } from "./bar-tool.tsx";
import { LabelButtons } from "./label-buttons.tsx";
import { LabelList, type SignedLabel } from "./label-list.tsx";
import { MarkingPrompt } from "./marking-prompt.tsx";
import { NoteEditor } from "./note-editor.tsx";
import { SAVE_WORDS, SaveStatus } from "./save-status.tsx";
import { UnsavedNotice } from "./unsaved-notice.tsx";
import type { Annotator } from "./use-annotator.ts";
import { authorOf, type Labelling } from "./use-labelling.ts";

/** The annotator's own label is on its button, so only its note is listed. */
function listedLabels({ mine, others, saveState, task }: Labelling): SignedLabel[] {
  const signed = others.map((other) => ({
    ...other,
    key: other.revisionId,
    author: authorOf(other),
  }));
  if (!mine.note || task === "noting") return signed;
  const author = saveState === "saved" ? "Your note" : `Your note (${SAVE_WORDS[saveState]})`;
  return [{ ...NO_LABEL, key: "mine", author, note: mine.note }, ...signed];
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
        <LabelList labels={listedLabels(labelling)} />
        {task === "marking" && <MarkingPrompt kind="first-error" onCancel={() => setTask(null)} />}
        {task === "noting" && (
          <NoteEditor
            key={traceId}
            note={mine.note}
            onSave={(note) => change({ note })}
            onClose={() => setTask(null)}
          />
        )}
        <div className="flex flex-wrap items-center gap-1.5 px-3 py-2 sm:gap-x-2 sm:px-5 sm:py-2.5">
          {!annotator.isReader ? (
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
              <BarTool
                shortcut="e"
                Icon={Flag}
                disabled={isUnsigned || !mark}
                onClick={mark?.onPress}
              >
                {mark?.removes ? "Remove mark" : "Mark first error"}
              </BarTool>
              <BarTool
                shortcut="n"
                Icon={Pencil}
                disabled={isUnsigned}
                onClick={() => setTask("noting")}
              >
                Note
              </BarTool>
              <BarTool
                shortcut="0"
                Icon={Undo2}
                disabled={mine.label === null}
                onClick={() => change({ label: null })}
              >
                Take back
              </BarTool>
            </>
          ) : (
            <p className="px-1 text-muted">
              {workbench
                ? "As a viewer you can read labels, but not make them."
                : "This copy is read-only."}
            </p>
          )}
          <div className="ml-auto flex items-center gap-1 sm:gap-3">
            {!annotator.isReader && <SaveStatus />}
            {children}
          </div>
        </div>
      </section>
    </div>
  );
}
