import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ProgressBar } from "#components/ui/progress-bar.tsx";
import { isActive, type Job } from "#lib/schema/job.ts";
import type { Run } from "#lib/schema/run.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";

function describePause({ summary, settings }: Run, job: Job): string {
  const state = job.status === "failed" ? "Failed" : "Stopped";
  const stored =
    settings && !settings.decrypto
      ? `${formatCount(summary.traces)} of ${countOf(settings.items * settings.samples, "trace")}`
      : countOf(summary.traces, "trace");
  return `${state} with ${stored} stored. Resuming carries on from there.`;
}

export function UnfinishedRun({ run, job }: { run: Run; job: Job }) {
  return <UnfinishedWork work={run} job={job} pause={describePause(run, job)} />;
}

interface UnfinishedWorkProps {
  work: Pick<Run, "name" | "dataset">;
  job: Job;
  /** Says where it stands while it is not running. */
  pause: string;
}

export function UnfinishedWork({ work, job, pause }: UnfinishedWorkProps) {
  const workbench = useOwnersWorkbench();
  const queryClient = useQueryClient();
  const isRunning = isActive(job);
  const toggle = useMutation({
    mutationFn: async () => (isRunning ? workbench?.stopJob(job.id) : workbench?.resumeJob(job.id)),
    onSettled: () => queryClient.invalidateQueries(),
  });
  const failure = toggle.error ?? (isRunning || job.error?.code === "cancelled" ? null : job.error);
  const waiting = job.status === "queued" ? "Waiting for its turn" : "Starting";

  return (
    <section
      aria-label={`Unfinished: ${work.name}`}
      className="flex flex-col gap-2 rounded-xl border bg-card px-4 py-3"
    >
      <div className="flex flex-wrap items-center gap-x-6 gap-y-2">
        <p className="wrap-anywhere max-sm:w-full sm:max-w-[45%]">
          <span className="font-semibold">{work.name}</span>{" "}
          <span className="text-muted">on {work.dataset.name}</span>
        </p>
        <div className="flex min-w-0 flex-1 items-center gap-6">
          {isRunning ? (
            <ProgressBar progress={job.progress} waiting={waiting} />
          ) : (
            <p className="grow text-muted">{pause}</p>
          )}
          {workbench && (
            <Button disabled={toggle.isPending} onClick={() => toggle.mutate()}>
              {isRunning ? "Stop" : "Resume"}
            </Button>
          )}
        </div>
      </div>
      {failure && <Problem>{failure.message}</Problem>}
    </section>
  );
}
