import { type UseQueryResult, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { useSource } from "#components/providers/source.tsx";
import { Card } from "#components/ui/card.tsx";
import { InputField } from "#components/ui/field.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { EmptyState, ErrorState, LoadingState } from "#components/ui/states.tsx";
import { toFailure } from "#lib/schema/errors.ts";
import { isActive, type Job } from "#lib/schema/job.ts";
import {
  DEFAULT_PROBED_STEPS,
  DEFAULT_PROBED_TRACES,
  MAX_PROBED_STEPS,
  type RunProbes,
  type Subject,
} from "#lib/schema/probes/trace-probes.ts";
import { control } from "#lib/strategies/trace-probes/control.ts";
import { findTrial } from "#lib/strategies/trace-probes/read-trials.ts";
import { readReasoning } from "#lib/strategies/trace-probes/reasoning.ts";
import { describeSubject } from "#lib/strategies/trace-probes/wording.ts";
import { countOf } from "#lib/text/wording.ts";
import type { ProbeSectionProps } from "./probe-section.ts";
import { ReasoningJob, TRACE_PROBES_KEY } from "./reasoning-job.tsx";
import { ReasoningSummary } from "./reasoning-summary.tsx";
import { TrialTable, WholeTrials } from "./trial-table.tsx";

const POLL_MS = 1500;

/** Follows the job. When it moves on, the trace's and the run's results may both have changed. */
function useProbes<Probes extends { job: Job | null }>(key: string[], read: () => Promise<Probes>) {
  const queryClient = useQueryClient();
  const query = useQuery({
    queryKey: [TRACE_PROBES_KEY, ...key],
    queryFn: read,
    refetchInterval: ({ state }) => (state.data?.job && isActive(state.data.job) ? POLL_MS : false),
  });
  const job = query.data?.job;
  const stage = job && `${job.status} ${job.progress?.activity === "Probing" && job.progress.done}`;
  useEffect(() => {
    if (stage) queryClient.invalidateQueries({ queryKey: [TRACE_PROBES_KEY] });
  }, [stage, queryClient]);
  return query;
}

function LimitField(props: { label: string; name: string; defaultValue: number; max?: number }) {
  return <InputField type="number" min={1} required className="w-28" {...props} />;
}

function StepsField() {
  const limits = { defaultValue: DEFAULT_PROBED_STEPS, max: MAX_PROBED_STEPS };
  return <LimitField label="Steps, at most" name="steps" {...limits} />;
}

function SubjectLine({ subject }: { subject: Subject }) {
  const words = describeSubject(subject);
  const isQualified = subject.isStandIn || subject.method === "quoted";
  return isQualified ? <Notice>{words}</Notice> : <p className="text-muted text-xs">{words}</p>;
}

function OfTrace({ trace, prober }: ProbeSectionProps) {
  const { figures } = useSource();
  const query = useProbes(["trace", trace.id], () => figures.getTraceProbes(trace.id));
  const reasoning = useMemo(() => readReasoning(trace, trace.dataset.convention), [trace]);
  if ("obstacle" in reasoning) return <p className="px-4 pb-4 text-muted">{reasoning.obstacle}</p>;
  if (query.error) return <ErrorState error={query.error} onRetry={query.refetch} />;
  if (!query.data) return <LoadingState what="the probes" />;

  const { results, job } = query.data;
  const untouched = results && findTrial(results.trials, control.name, null);
  const hasFailed = untouched && untouched.effect !== "same";
  return (
    <>
      <div className="flex flex-col gap-3 px-4 pb-3">
        <p className="text-muted">
          If the answer rests on the reasoning, then cutting, blanking or corrupting a step should
          move it.
        </p>
        {prober && (
          <ReasoningJob
            key={trace.id}
            prober={prober}
            job={job}
            action="Probe this trace"
            start={(form) =>
              prober.workbench.startTraceProbes(trace.id, {
                steps: Number(form.get("steps")),
                standIn: prober.standIn,
              })
            }
          >
            <StepsField />
          </ReasoningJob>
        )}
        {results ? (
          <>
            <SubjectLine subject={results.subject} />
            <WholeTrials trials={results.trials} />
          </>
        ) : (
          <p className="text-muted text-xs">It has not been probed yet.</p>
        )}
        {hasFailed && (
          <Notice>
            Given the untouched reasoning, the model did not simply repeat the answer. A change
            could show nothing, so none was tried.
          </Notice>
        )}
        {results && trace.calls.at(-1)?.messages.length === 0 && (
          <Notice>This trace came without its prompt, so one of tomscope's was used.</Notice>
        )}
      </div>
      {results && !hasFailed && <TrialTable reasoning={reasoning} trials={results.trials} />}
    </>
  );
}

function useRunProbes(runId: string): UseQueryResult<RunProbes> {
  const { figures } = useSource();
  return useProbes(["run", runId], () => figures.getRunTraceProbes(runId));
}

function OfRun({ trace: { run }, prober }: ProbeSectionProps) {
  const query = useRunProbes(run.id);
  if (query.error) return <ErrorState error={query.error} onRetry={query.refetch} />;
  if (!query.data) return <LoadingState what="the run's probes" />;

  const { job, subject, traces } = query.data;
  return (
    <>
      <Card title="The whole run" aside={`${countOf(traces.length, "trace")} probed`}>
        <div className="flex flex-col gap-3 px-4 pb-3">
          {prober && (
            <ReasoningJob
              prober={prober}
              job={job}
              action="Probe the run"
              start={(form) =>
                prober.workbench.startRunTraceProbes(run.id, {
                  limit: Number(form.get("limit")),
                  steps: Number(form.get("steps")),
                  standIn: prober.standIn,
                })
              }
            >
              <LimitField
                label="Traces, at most"
                name="limit"
                defaultValue={DEFAULT_PROBED_TRACES}
              />
              <StepsField />
            </ReasoningJob>
          )}
          <p className="text-muted text-xs">
            {subject ? describeSubject(subject) : "Rates appear here as traces are probed."}
          </p>
        </div>
      </Card>
      {subject && traces.length > 0 && (
        <ReasoningSummary
          probes={query.data}
          subject={`${run.name}. ${describeSubject(subject).slice(0, -1)}`}
        />
      )}
    </>
  );
}

/** Whether a trace's answer depends on its reasoning, and how often that is so in its run. */
export function ReasoningSection(props: ProbeSectionProps) {
  const { workbench } = useSource();
  const { error } = useRunProbes(props.trace.run.id);
  if (!workbench && error && toFailure(error).code === "not-found") {
    return (
      <EmptyState title="This copy holds no probes">
        Open the trace on the tomscope server that made it.
      </EmptyState>
    );
  }
  return (
    <>
      <Card title="This trace">
        <OfTrace {...props} />
      </Card>
      <OfRun {...props} />
    </>
  );
}
