import { formatPercent } from "#components/charts/rate-text.ts";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { UnfinishedWork } from "#components/runs/unfinished-run.tsx";
import { isUnderWay } from "#components/runs/use-polled-list.ts";
import { CommandLine } from "#components/ui/command-line.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { DEMO_PREFIX } from "#lib/schema/share/demo.ts";
import type { Training } from "#lib/schema/training/training.ts";
import type { Collapse, Stretch } from "#lib/schema/training/training-views.ts";
import { formatCount } from "#lib/text/wording.ts";

const PANEL = "flex flex-col gap-2 rounded-xl border bg-card px-4 py-3";

function Elsewhere({ training: { id, step, job } }: { training: Training }) {
  return (
    <section aria-label="Waiting for another machine" className={PANEL}>
      <p>
        {step === 0
          ? "On the machine that is to train"
          : `Stopped at step ${step}. On the machine that trained it`}
        , run <CommandLine>{`tomscope train --url ${location.origin} --resume ${id}`}</CommandLine>
      </p>
      <p className="text-muted text-xs">
        Use an address at which that machine reaches this one, and set TOMSCOPE_TOKEN there to an
        owner's token from Access.
      </p>
      {job?.error && <Problem>{job.error.message}</Problem>}
    </section>
  );
}

/** Where a training stands, and what its owner can do next. */
export function TrainingStatus({ training }: { training: Training }) {
  const { id, job, checkpoint, isElsewhere } = training;
  const isOwner = useOwnersWorkbench() !== null;
  if (id.startsWith(DEMO_PREFIX)) {
    return <p className="text-muted">This is a recording, and comes without its weights.</p>;
  }
  if (!job) {
    const source = isElsewhere ? `trainings/${id}/model` : id;
    return (
      isOwner && (
        <p className="text-muted">
          To pick this model in the playground and in runs:{" "}
          <CommandLine>{`tomscope export-model ${source}`}</CommandLine>
          {isElsewhere && ", in the data folder of the machine that trained it."}
        </p>
      )
    );
  }
  if (isElsewhere && !isUnderWay(training)) return <Elsewhere training={training} />;
  const from = checkpoint > 0 ? `its checkpoint at step ${checkpoint}` : "the start";
  const pause = `${job.status === "failed" ? "Failed" : "Stopped"}. Resuming goes on from ${from}.`;
  return <UnfinishedWork work={training} job={job} pause={pause} />;
}

function stepsOf({ from, to }: Stretch): string {
  return from === to ? `step ${from}` : `steps ${from}–${to}`;
}

export function CollapseNotice({
  collapse: { sign, step, before, after },
}: {
  collapse: Collapse;
}) {
  const change = (measure: "tracking" | "accuracy"): string =>
    `from ${formatPercent(before[measure] ?? 0)} to ${formatPercent(after[measure] ?? 0)}`;
  const evidence =
    sign === "length"
      ? `the reasoning shrank from ${formatCount(before.words)} words to ${formatCount(after.words)}`
      : `the share of rollouts that follow who saw what fell ${change("tracking")}`;
  return (
    <Notice>
      <strong className="font-semibold">Reasoning collapse, from step {step}.</strong> Between{" "}
      {stepsOf(before)} and {stepsOf(after)}, {evidence}.
      {before.accuracy !== null &&
        after.accuracy !== null &&
        ` Accuracy went ${change("accuracy")}.`}
    </Notice>
  );
}
