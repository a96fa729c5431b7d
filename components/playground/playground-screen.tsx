"use client";

import { Play, Square } from "lucide-react";
import { type SyntheticEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useHotkeys } from "react-hotkeys-hook";
import { AdvancedFields } from "#components/models/advanced-fields.tsx";
import { ModelFields } from "#components/models/model-fields.tsx";
import { type ModelForm, modelRequest } from "#components/models/model-form.ts";
import { StrategyField } from "#components/models/strategy-field.tsx";
import { useModels } from "#components/models/use-models.ts";
import { useOwnersWorkbench, useViewerQuery } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import { InputField, TextAreaField } from "#components/ui/field.tsx";
import { Kbd } from "#components/ui/kbd.tsx";
import { Page } from "#components/ui/page.tsx";
import { EmptyState, ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { useAsk } from "#lib/client/use-ask.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import { DraftPreview } from "./draft-preview.tsx";
import { ReplyView } from "./reply-view.tsx";
import { type Draft, useDraft } from "./use-draft.ts";

function ItemFields({ draft, edit }: { draft: Draft; edit: (change: Partial<Draft>) => void }) {
  return (
    <div className="flex flex-col gap-3 lg:row-span-2">
      <TextAreaField
        label="Story"
        className="grow"
        required
        rows={5}
        value={draft.story}
        onChange={(event) => edit({ story: event.target.value })}
      />
      <div className="grid gap-3 sm:grid-cols-[1fr_9rem]">
        <InputField
          label="Question"
          required
          value={draft.question}
          onChange={(event) => edit({ question: event.target.value })}
        />
        <InputField
          label="True answer (optional)"
          value={draft.answer}
          onChange={(event) => edit({ answer: event.target.value })}
        />
      </div>
    </div>
  );
}

function Playground({ workbench }: { workbench: Workbench }) {
  const [draft, edit] = useDraft();
  const catalogue = useModels(workbench).data;
  const { reply, ask, stop } = useAsk(workbench);
  const [convention, setConvention] = useState<ConventionName>();
  const [replies, setReplies] = useState(0);
  const formElement = useRef<HTMLFormElement>(null);
  const replyElement = useRef<HTMLDivElement>(null);
  const isRunning = reply?.status === "running";
  const isAnswered = reply?.row.story === draft.story && reply.row.question === draft.question;
  const modelProps = { form: draft.form, onChange: (form: ModelForm) => edit({ form }) };

  useHotkeys("ctrl+enter, meta+enter", () => formElement.current?.requestSubmit(), {
    enableOnFormTags: true,
    preventDefault: true,
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (isRunning) return;
    const { story, question, answer, form } = draft;
    const item = { story, question, answer: answer.trim() || null, choices: null };
    setReplies(replies + 1);
    flushSync(() => void ask({ ...modelRequest(form, catalogue), ...item }));
    // On a small screen the reply starts below the form.
    replyElement.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <Page
      title="Playground"
      subtitle="Type a story to see who believes what, then watch a model reason about it. Replies are not stored."
    >
      <form
        ref={formElement}
        onSubmit={submit}
        className="grid grid-cols-1 gap-x-6 gap-y-3 rounded-xl border bg-card p-4 lg:grid-cols-[6fr_5fr_6fr]"
      >
        <ItemFields draft={draft} edit={edit} />
        <ModelFields workbench={workbench} {...modelProps} />
        <StrategyField {...modelProps} />
        <div className="flex flex-col gap-3 lg:col-span-2 lg:flex-row lg:items-end">
          <div className="grow">
            <AdvancedFields {...modelProps} />
          </div>
          <div className="flex items-center justify-end gap-2">
            <Kbd>Ctrl+Enter</Kbd>
            <Button disabled={!isRunning} onClick={stop}>
              <Square aria-hidden size={12} />
              Stop
            </Button>
            <Button type="submit" tone="primary" disabled={isRunning}>
              <Play aria-hidden size={12} />
              Run
            </Button>
          </div>
        </div>
      </form>
      {!isAnswered && (
        <DraftPreview draft={draft} convention={convention} onConvention={setConvention} />
      )}
      {reply && (
        <div ref={replyElement} className="flex flex-1 flex-col">
          <ReplyView
            key={replies}
            reply={reply}
            convention={convention}
            onConvention={setConvention}
          />
        </div>
      )}
    </Page>
  );
}

export function PlaygroundScreen() {
  const workbench = useOwnersWorkbench();
  const viewer = useViewerQuery();
  if (workbench) return <Playground workbench={workbench} />;
  if (viewer.isError) return <ErrorState error={viewer.error} onRetry={viewer.refetch} />;
  if (viewer.isPending) return <LoadingState what="the playground" />;
  return (
    <EmptyState title="Only the owner can run models here">
      You can still read every stored output under Traces.
    </EmptyState>
  );
}
