import { skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Download, Play } from "lucide-react";
import { useEffect } from "react";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ProgressBar } from "#components/ui/progress-bar.tsx";
import { isActive } from "#lib/schema/job.ts";
import type { TwinsScope } from "#lib/schema/probes/story-probe.ts";
import type { Prober } from "./use-probe-model.ts";

const POLL_MS = 400;

interface RunTwinsProps {
  runId: string;
  scope: TwinsScope;
  prober: Prober | null;
  label: string;
  disabled?: boolean;
}

/** Starts a story probe, and follows it until its run exists. With no model, there is still the file. */
export function RunTwins({ runId, scope, prober, label, disabled }: RunTwinsProps) {
  const workbench = useOwnersWorkbench();
  const client = useQueryClient();
  const start = useMutation({
    mutationFn: (asking: Prober) =>
      asking.workbench.runTwins(runId, { ...scope, standIn: asking.standIn }),
  });
  const jobId = start.data?.id;
  const followed = useQuery({
    queryKey: ["twins-job", jobId],
    queryFn: workbench && jobId ? () => workbench.getJob(jobId) : skipToken,
    refetchInterval: ({ state }) => (state.data && isActive(state.data) ? POLL_MS : false),
  });
  const job = followed.data ?? start.data;
  const isMaking = job !== undefined && isActive(job);
  const status = job?.status;
  useEffect(() => {
    if (status === "done") void client.invalidateQueries();
  }, [status, client]);

  if (!workbench) return null;
  const failure = start.error ?? followed.error ?? job?.error;
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <a download href={workbench.twinsUrl(runId, scope)} className={buttonClass()}>
          <Download aria-hidden size={14} />
          Twins file
        </a>
        {prober && (
          <Button
            tone={scope.trace ? "primary" : "plain"}
            disabled={disabled || isMaking || start.isPending}
            onClick={() => start.mutate(prober)}
          >
            <Play aria-hidden size={12} />
            {label}
          </Button>
        )}
      </div>
      {isMaking && (
        <div className="flex basis-full items-center gap-6">
          <ProgressBar progress={job.progress} waiting="Making twins" />
          <Button onClick={() => workbench.stopJob(job.id)}>Stop</Button>
        </div>
      )}
      {failure && (
        <div className="basis-full">
          <Problem>{failure.message}</Problem>
        </div>
      )}
    </>
  );
}
