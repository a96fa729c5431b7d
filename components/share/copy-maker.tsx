import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { type SyntheticEvent, useState } from "react";
import { useModels } from "#components/models/use-models.ts";
import { Button } from "#components/ui/button.tsx";
import { Choice } from "#components/ui/choice.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ProgressBar } from "#components/ui/progress-bar.tsx";
import { ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { ShareChoice } from "#lib/client/calls/share.ts";
import type { Workbench } from "#lib/client/source.ts";
import { isActive } from "#lib/schema/job.ts";
import { CopyContents } from "./copy-contents.tsx";
import { FinishedCopy } from "./finished-copy.tsx";

const POLL_MS = 400;

interface OptionsProps {
  workbench: Workbench;
  choice: ShareChoice;
  change: (change: ShareChoice) => void;
}

function MoreOptions({ workbench, choice, change }: OptionsProps) {
  const models = useModels(workbench).data?.suggestions.filter(({ endpoint }) => !endpoint) ?? [];
  return (
    <details>
      <summary className="w-fit py-1 text-muted hover:text-ink">Names, notes and a model</summary>
      <div className="mt-1 flex flex-col gap-2">
        <Choice
          title="Keep annotators' names, in place of numbers"
          checked={choice.names ?? false}
          onChange={({ target }) => change({ names: target.checked })}
        />
        <Choice
          title="Keep annotators' notes"
          checked={choice.notes ?? false}
          onChange={({ target }) => change({ notes: target.checked })}
        />
        <SelectField
          label="A model for the playground"
          hint="The site grows by its size. Visitors download it only when they ask to."
          value={choice.model ?? ""}
          onChange={(event) => change({ model: event.target.value || undefined })}
        >
          <option value="">None</option>
          {models.map(({ model }) => (
            <option key={model}>{model}</option>
          ))}
        </SelectField>
      </div>
    </details>
  );
}

interface CopyMakerProps {
  workbench: Workbench;
  selection: ShareChoice;
  /** Is given the runs that are still ticked, or `null` if all are. */
  onNarrow: (runs: string[] | null) => void;
}

export function CopyMaker({ workbench, selection, onNarrow }: CopyMakerProps) {
  const [choice, setChoice] = useState(selection);
  const change = (changes: ShareChoice): void => setChoice({ ...choice, ...changes });
  const preview = useQuery({
    queryKey: ["share-preview", selection],
    queryFn: () => workbench.previewShare(selection),
    gcTime: 0,
  });
  const start = useMutation({ mutationFn: () => workbench.startShare(choice) });
  const id = start.data?.id;
  const followed = useQuery({
    queryKey: ["job", id],
    queryFn: id ? () => workbench.getJob(id) : skipToken,
    refetchInterval: ({ state }) => (!state.data || isActive(state.data) ? POLL_MS : false),
  });
  const job = followed.data ?? start.data;
  if (preview.isError) return <ErrorState error={preview.error} onRetry={preview.refetch} />;
  if (job?.status === "done") {
    return (
      <FinishedCopy workbench={workbench} id={job.id} warnings={preview.data?.warnings ?? []} />
    );
  }

  const problem = start.error ?? followed.error ?? job?.error;

  function leaveOut(ids: string[]): void {
    change({ leaveOut: ids });
    const kept = preview.data?.runs.map(({ id }) => id).filter((id) => !ids.includes(id)) ?? [];
    onNarrow(ids.length > 0 ? kept : null);
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    start.mutate();
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      <InputField
        label="Title"
        placeholder={preview.data?.title}
        maxLength={200}
        value={choice.title ?? ""}
        onChange={(event) => change({ title: event.target.value || undefined })}
      />
      {preview.data ? (
        <CopyContents preview={preview.data} leftOut={choice.leaveOut ?? []} onLeftOut={leaveOut} />
      ) : (
        <LoadingState what="what would go in" />
      )}
      <InputField
        label="Web address, if you will put it online"
        hint="The single file's QR code leads there, and link previews need it."
        placeholder="https://example.org/talk/"
        value={choice.url ?? ""}
        onChange={(event) => change({ url: event.target.value || undefined })}
      />
      <MoreOptions workbench={workbench} choice={choice} change={change} />
      {problem && <Problem>{problem.message}</Problem>}
      {job && isActive(job) ? (
        <div className="flex items-center gap-6">
          <ProgressBar progress={job.progress} waiting="Starting" />
          <Button onClick={() => workbench.stopJob(job.id)}>Stop</Button>
        </div>
      ) : (
        <Button
          type="submit"
          tone="primary"
          className="self-end"
          disabled={!preview.data || start.isPending}
        >
          Make the copy
        </Button>
      )}
    </form>
  );
}
