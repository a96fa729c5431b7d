import { useDeferredValue, useMemo } from "react";
import { AnswerLine } from "#components/trace/header/answer-line.tsx";
import { usePalette } from "#components/trace/palette.ts";
import { StoryPane } from "#components/trace/story/story-pane.tsx";
import { Card } from "#components/ui/card.tsx";
import { startReply } from "#lib/client/reply.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import type { Draft } from "./use-draft.ts";

interface DraftPreviewProps {
  draft: Draft;
  canRun: boolean;
  convention: ConventionName | undefined;
  onConvention: (convention: ConventionName) => void;
}

/** What the belief engine makes of the story as it is typed. No model is involved. */
export function DraftPreview({ draft, canRun, convention, onConvention }: DraftPreviewProps) {
  const { story, question, answer } = useDeferredValue(draft);
  const record = useMemo(() => {
    const item = { story, question, answer: answer.trim() || null };
    return checkRow(startReply({ ...item, model: null, strategy: null }).row, convention);
  }, [story, question, answer, convention]);
  const palette = usePalette(record);

  return (
    <section
      aria-label="Preview"
      className="grid shrink-0 grid-cols-1 gap-3 lg:grid-cols-[8fr_7fr]"
    >
      <StoryPane record={record} palette={palette} conventions={{ onTry: onConvention }} />
      <Card title={canRun ? "Before any model runs" : "What the story gives"}>
        <div className="flex flex-col gap-3 px-4 pb-4">
          <AnswerLine record={record} />
          <p className="max-w-prose text-muted">
            The lanes come from the story alone, and follow it as you type.
            {canRun &&
              " Run a model to see its rules and steps checked against them. It is downloaded the first time it is used."}
          </p>
        </div>
      </Card>
    </section>
  );
}
