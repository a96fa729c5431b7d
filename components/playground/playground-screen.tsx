"use client";

import clsx from "clsx";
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
import { useSource } from "#components/providers/source.tsx";
import { Button } from "#components/ui/button.tsx";
import { InputField, TextAreaField } from "#components/ui/field.tsx";
import { Kbd } from "#components/ui/kbd.tsx";
import { Page } from "#components/ui/page.tsx";
import { EmptyState, ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { useAsk } from "#lib/client/use-ask.ts";
import type { ConventionName } from "#lib/schema/convention.ts";
import { formatBytes } from "#lib/text/wording.ts";
import { DownloadNote } from "./download-note.tsx";
import { DraftPreview } from "./draft-preview.tsx";
import { ReplyView } from "./reply-view.tsx";
import { useBrowserModel } from "./use-browser-model.ts";
import { type Draft, useDraft } from "./use-draft.ts";

const WITH_MODEL =
  "Type a story to see who believes what, then watch a model reason about it. Replies are not stored.";
const WITHOUT_MODEL = "Type a story to see who believes what. This copy carries no model to ask.";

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

/** Without a workbench it is a static copy, which may have one model of its own. */
function Playground({ workbench }: { workbench: Workbench | null }) {
  const [draft, edit] = useDraft();
  const ownModel = useSource().site?.model;
  const catalogue = useModels(workbench).data;
  const request = {
    ...modelRequest(draft.form, catalogue),
    ...(ownModel && { model: ownModel.model, precision: ownModel.precision }),
  };
  const hasModel = Boolean(workbench ?? ownModel);
  const inBrowser = !workbench || (draft.form.inBrowser && request.endpoint === undefined);
  const browser = useBrowserModel(inBrowser && hasModel && request.model.trim() ? request : null);
  const bytesToFetch = browser.offer?.bytesToFetch ?? 0;
  const asker = inBrowser ? browser.asker : workbench;
  const { reply, ask, stop } = useAsk(asker);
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
    if (isRunning || !asker) return;
    const { story, question, answer } = draft;
    const item = { story, question, answer: answer.trim() || null, choices: null };
    setReplies(replies + 1);
    flushSync(() => void ask({ ...request, ...item }));
    // On a small screen the reply starts below the form.
    replyElement.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <Page title="Playground" subtitle={hasModel ? WITH_MODEL : WITHOUT_MODEL}>
      <form
        ref={formElement}
        onSubmit={submit}
        className={clsx(
          "grid grid-cols-1 gap-x-6 gap-y-3 rounded-xl border bg-card p-4",
          hasModel && "lg:grid-cols-[6fr_5fr_6fr]",
        )}
      >
        <ItemFields draft={draft} edit={edit} />
        {hasModel && (
          <>
            <div className="flex flex-col gap-3">
              {workbench && <ModelFields workbench={workbench} offersBrowser {...modelProps} />}
              {inBrowser && request.model.trim() && (
                <DownloadNote state={browser} isRunning={isRunning} />
              )}
            </div>
            <StrategyField {...modelProps} />
            <div className="flex flex-col gap-3 lg:col-span-2 lg:flex-row lg:items-end">
              <div className="grow">
                <AdvancedFields hasOneModel={!workbench} {...modelProps} />
              </div>
              <div className="flex items-center justify-end gap-2">
                <span className="max-sm:hidden">
                  <Kbd>Ctrl+Enter</Kbd>
                </span>
                <Button disabled={!isRunning} onClick={stop}>
                  <Square aria-hidden size={12} />
                  Stop
                </Button>
                <Button type="submit" tone="primary" disabled={isRunning || !asker}>
                  <Play aria-hidden size={12} />
                  {bytesToFetch > 0 ? `Download ${formatBytes(bytesToFetch)} and run` : "Run"}
                </Button>
              </div>
            </div>
          </>
        )}
      </form>
      {!isAnswered && (
        <DraftPreview
          draft={draft}
          canRun={hasModel}
          convention={convention}
          onConvention={setConvention}
        />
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
  const { site } = useSource();
  if (workbench || site) return <Playground workbench={workbench} />;
  if (viewer.isError) return <ErrorState error={viewer.error} onRetry={viewer.refetch} />;
  if (viewer.isPending) return <LoadingState what="the playground" />;
  return (
    <EmptyState title="Only the owner can run models here">
      You can still read every stored output under Traces.
    </EmptyState>
  );
}
