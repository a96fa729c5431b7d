import { Play, Square } from "lucide-react";
import { type SyntheticEvent, useDeferredValue, useMemo, useState } from "react";
import { useShowsChecks } from "#components/labels/checks-toggle.tsx";
import { usePalette } from "#components/trace/palette.ts";
import { StoryPane } from "#components/trace/story/story-pane.tsx";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { InputField, TextAreaField } from "#components/ui/field.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ProgressBar } from "#components/ui/progress-bar.tsx";
import { type Reply, startReply } from "#lib/client/reply.ts";
import { useAsk } from "#lib/client/use-ask.ts";
import { Item } from "#lib/schema/item.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { TraceRecord } from "#lib/schema/trace.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { AnswerCard } from "./answer-card.tsx";
import type { ProbeSectionProps } from "./probe-section.ts";
import { type EditedItem, useEditedItem } from "./use-edited-item.ts";

const ANSWER_STATES = {
  running: "running",
  done: "done",
  stopped: "unfinished",
  failed: "unfinished",
} as const;

function ItemFields({ trace, edited }: { trace: TraceRecord; edited: EditedItem }) {
  const field = (name: keyof Item) => ({
    value: edited.draft[name],
    onChange: (event: { target: { value: string } }) => edited.edit({ [name]: event.target.value }),
  });
  return (
    <>
      <TextAreaField label="Story" className="grow" required rows={7} {...field("story")} />
      <TextAreaField label="Question" required rows={1} {...field("question")} />
      {trace.choices && (
        <TextAreaField label="Choices, one a line" rows={3} {...field("choices")} />
      )}
      <InputField
        label="True answer (optional)"
        placeholder="Derived from the story"
        {...field("answer")}
      />
    </>
  );
}

function describeMove(before: CheckedRecord, after: CheckedRecord): string | null {
  if (before.derivedAnswer === null || after.derivedAnswer === null) return null;
  if (before.modelAnswer === null || after.modelAnswer === null) return null;
  const truthMoved = before.derivedAnswer !== after.derivedAnswer;
  const answerMoved = before.modelAnswer !== after.modelAnswer;
  if (truthMoved)
    return `The true answer changed, ${answerMoved ? "and so did" : "but not"} the model's.`;
  return `The true answer is the same, ${answerMoved ? "but the model's changed" : "and so is the model's"}.`;
}

interface EditedAnswerProps {
  trace: TraceRecord;
  preview: CheckedRecord;
  reply: Reply | null;
  isStale: boolean;
  isStandIn: boolean;
  showsChecks: boolean;
}

function EditedAnswer({
  trace,
  preview,
  reply,
  isStale,
  isStandIn,
  showsChecks,
}: EditedAnswerProps) {
  const { convention } = preview;
  const row = reply?.row;
  const record = useMemo(() => row && checkRow(row, convention), [row, convention]);
  const title = "After the edit";
  if (!reply || !record) return <AnswerCard title={title} record={preview} showsChecks={false} />;

  const { status, facts, progress, error } = reply;
  const asked = facts ? `${facts.model}${isStandIn ? ", a stand-in" : ""}. Not stored.` : undefined;
  return (
    <AnswerCard
      title={title}
      aside={asked}
      record={record}
      state={ANSWER_STATES[status]}
      showsChecks={showsChecks}
    >
      {status === "done" && <p role="status">{describeMove(trace, record)}</p>}
      {status === "stopped" && <p role="status">Stopped before the end.</p>}
      {status === "running" && record.output === null && (
        <ProgressBar progress={progress} waiting="Loading the model" />
      )}
      {error && <Problem>{error}</Problem>}
      {isStale && <Notice>This answers an earlier edit. Run again for the story above.</Notice>}
    </AnswerCard>
  );
}

export function EditSection({ trace, prober }: ProbeSectionProps) {
  const edited = useEditedItem(trace);
  const { reply, ask, stop } = useAsk(prober?.workbench ?? null);
  const [showsChecks] = useShowsChecks();
  // An edit must not change the convention too, unless the user asks for that.
  const [convention, setConvention] = useState(trace.convention);
  const typed = useDeferredValue(JSON.stringify(edited.item));
  const preview = useMemo(() => {
    const item: Item = JSON.parse(typed);
    return checkRow(startReply({ ...item, model: null, strategy: null }).row, convention);
  }, [typed, convention]);
  const palette = usePalette(preview);
  const isRunning = reply?.status === "running";

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (!prober || isRunning) return;
    // The trace's own seed, so that where the model samples, only the story differs.
    const seed = trace.calls[0]?.seed ?? prober.model.seed;
    const run = prober.standIn ? undefined : trace.run.id;
    void ask({ ...prober.model, ...edited.item, seed, run });
  }

  return (
    <div className="grid grid-cols-1 gap-3 lg:grid-cols-2">
      <Card title="Your edit" aside="The lanes follow as you type">
        <form onSubmit={submit} className="flex grow flex-col gap-3 px-4 pb-4">
          <ItemFields trace={trace} edited={edited} />
          <div className="flex justify-end gap-2">
            <Button disabled={!edited.isChanged} onClick={edited.reset}>
              Undo all
            </Button>
            {isRunning && (
              <Button onClick={stop}>
                <Square aria-hidden size={12} />
                Stop
              </Button>
            )}
            <Button type="submit" tone="primary" disabled={!prober || isRunning}>
              <Play aria-hidden size={12} />
              Run
            </Button>
          </div>
        </form>
      </Card>
      <div className="grid max-h-[36rem] min-w-0 grid-cols-1 grid-rows-[minmax(0,1fr)]">
        <StoryPane record={preview} palette={palette} conventions={{ onTry: setConvention }} />
      </div>
      <AnswerCard
        title="As it was"
        aside={trace.run.name}
        record={trace}
        showsChecks={showsChecks}
      />
      <EditedAnswer
        trace={trace}
        preview={preview}
        reply={reply}
        isStale={reply !== null && JSON.stringify(Item.parse(reply.row)) !== typed}
        isStandIn={prober?.standIn !== undefined}
        showsChecks={showsChecks}
      />
    </div>
  );
}
