import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type SyntheticEvent, useEffect, useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { InputField } from "#components/ui/field.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ProgressBar } from "#components/ui/progress-bar.tsx";
import { followJob } from "#lib/client/follow-job.ts";
import type { Workbench } from "#lib/client/source.ts";
import { isActive, type Job } from "#lib/schema/job.ts";
import { ModelFields } from "./model-fields.tsx";
import { DEFAULT_MODEL_FORM, type ModelRequest, modelRequest } from "./model-form.ts";
import { useModels } from "./use-models.ts";

interface ModelJobFormProps {
  workbench: Workbench;
  action: string;
  /** One that was under way before this was opened. */
  earlier?: Job | null;
  limit?: { label: string; initial: string };
  start: (request: ModelRequest & { limit?: number }) => Promise<Job>;
}

/** Chooses a model for a job, then starts, follows and stops it. */
export function ModelJobForm({ workbench, action, earlier, limit, start }: ModelJobFormProps) {
  const client = useQueryClient();
  const catalogue = useModels(workbench).data;
  const [form, setForm] = useState(DEFAULT_MODEL_FORM);
  const [most, setMost] = useState(limit?.initial ?? "");
  const [job, setJob] = useState<Job | null>(null);
  const { mutate, isPending, isIdle, error } = useMutation({
    mutationFn: async (starting: Promise<Job>) => followJob(workbench, await starting, setJob),
    onSettled: () => client.invalidateQueries(),
  });
  useEffect(() => {
    if (isIdle && earlier && isActive(earlier)) mutate(Promise.resolve(earlier));
  }, [isIdle, earlier, mutate]);

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    setJob(null);
    mutate(start({ ...modelRequest(form, catalogue), limit: Number(most) || undefined }));
  }

  if (isPending) {
    return (
      <div className="flex items-center gap-4">
        <ProgressBar progress={job?.progress ?? null} waiting="Waiting for its turn" />
        <Button disabled={!job} onClick={() => job && workbench.stopJob(job.id)}>
          Stop
        </Button>
      </div>
    );
  }
  const failure = isIdle ? earlier?.error : error;
  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      <ModelFields workbench={workbench} form={form} onChange={setForm} />
      {failure && <Problem>{failure.message}</Problem>}
      <div className="flex items-end justify-end gap-3">
        {limit && (
          <InputField
            label={limit.label}
            className="mr-auto w-44"
            type="number"
            min={1}
            placeholder={limit.initial || "All"}
            value={most}
            onChange={(event) => setMost(event.target.value)}
          />
        )}
        <Button type="submit" tone="primary">
          {action}
        </Button>
      </div>
    </form>
  );
}
