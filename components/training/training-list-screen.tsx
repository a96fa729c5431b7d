"use client";

import type { ReactNode } from "react";
import { Link, useParam } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { CommandLine } from "#components/ui/command-line.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Page } from "#components/ui/page.tsx";
import { EmptyState, PendingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { JobStatus } from "#lib/schema/job.ts";
import type { Training } from "#lib/schema/training/training.ts";
import { countOf, formatCount, formatWhen } from "#lib/text/wording.ts";
import { methodsPage, trainingPage } from "./addresses.ts";
import { TrainingForm } from "./training-form.tsx";
import { describeComparison, describeMethod, formatDuration } from "./training-text.ts";
import { useLiveQuery } from "./use-training.ts";

const STATES: Record<JobStatus, string> = {
  queued: "Waiting",
  running: "Training",
  stopped: "Stopped",
  failed: "Failed",
  done: "Finished",
};

interface Entry {
  href: string;
  name: string;
  about: string;
  state: ReactNode;
}

function stateOf({ job, step, settings, seconds, isElsewhere }: Training): ReactNode {
  if (!job) return `${countOf(step, "step")} in ${formatDuration(seconds)}`;
  const isUnclaimed = isElsewhere && job.status === "stopped" && step === 0;
  const state = isUnclaimed ? "Waiting for another machine" : STATES[job.status];
  return (
    <>
      <span className="font-semibold text-ink">{state}</span> · step {formatCount(step)} of{" "}
      {formatCount(settings.steps)}
    </>
  );
}

function Entries({ title, entries }: { title: string; entries: Entry[] }) {
  if (entries.length === 0) return null;
  return (
    <Card title={title} className="overflow-hidden">
      <ul>
        {entries.toReversed().map(({ href, name, about, state }) => (
          <li key={href} className="border-t">
            <Link
              href={href}
              className="flex flex-wrap items-center gap-x-6 px-4 py-2.5 -outline-offset-2 hover:bg-sunken"
            >
              <span className="wrap-anywhere grow basis-72">
                <span className="block font-semibold">{name}</span>{" "}
                <span className="block text-muted text-xs">{about}</span>
              </span>{" "}
              <span className="text-[13px] text-muted tabular-nums">{state}</span>
            </Link>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function listAll(workbench: Workbench) {
  return Promise.all([
    workbench.listMethodComparisons(),
    workbench.listTrainings(),
    workbench.listTrainingLogs(),
  ]);
}

function Lists() {
  const query = useLiveQuery(["training-lists"], listAll);
  if (!query.data) return <PendingState what="trainings" queries={[query]} />;
  const [comparisons, all, logs] = query.data;
  const trainings = all.filter(({ archived }) => !archived);
  if (comparisons.length + trainings.length + logs.length === 0) {
    return (
      <EmptyState title="Nothing has been trained yet">
        <p>
          Teach a model the form with SFT, then let GRPO reward its better answers, and watch
          whether the reasoning lasts. Rollouts that TRL or verl logged appear here too, once
          imported under Runs.
        </p>
        <p>
          To hold the methods against each other:{" "}
          <CommandLine>tomscope compare-methods --help</CommandLine>
        </p>
      </EmptyState>
    );
  }
  return (
    <>
      <Entries
        title="Comparisons of methods"
        entries={comparisons.map(({ id, settings, tests, createdAt }) => ({
          href: methodsPage(id),
          name: settings.model,
          about: `${describeComparison(settings)} · ${formatWhen(createdAt)}`,
          state:
            tests.length > 0
              ? countOf(settings.benchmarks.length + 1, "test set")
              : "Not tested yet",
        }))}
      />
      <Entries
        title="Trainings"
        entries={trainings.map((training) => ({
          href: trainingPage(training.id),
          name: training.name,
          about: `${describeMethod(training.settings)} · ${training.dataset.name}`,
          state: stateOf(training),
        }))}
      />
      <Entries
        title="Imported logs"
        entries={logs.map(({ id, name, rollouts, steps }) => ({
          href: trainingPage(id),
          name,
          about: countOf(rollouts, "rollout"),
          state: countOf(steps, "step"),
        }))}
      />
    </>
  );
}

export function TrainingListScreen() {
  const workbench = useOwnersWorkbench();
  const [isNew, setNew] = useParam("new");
  const close = (): void => setNew(null);
  const actions = workbench && (
    <Button tone="primary" onClick={() => setNew("")}>
      New training
    </Button>
  );
  return (
    <Page
      title="Training"
      subtitle="Does a model learn to track beliefs, or only to answer?"
      actions={actions}
    >
      <Lists />
      {workbench && isNew !== null && (
        <Dialog
          title="New training"
          description="A small model needs SFT first. Then start GRPO from that training."
          onClose={close}
          wide
        >
          <TrainingForm workbench={workbench} onClose={close} />
        </Dialog>
      )}
    </Page>
  );
}
