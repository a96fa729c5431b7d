"use client";

import { useRef } from "react";
import { DeleteButton } from "#components/manage/manage-actions.tsx";
import { Link, useNavigation } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { tracesOfRun } from "#components/runs/addresses.ts";
import { ShareButton } from "#components/share/share-button.tsx";
import { NewStudyLink } from "#components/studies/new-study-link.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import { Page } from "#components/ui/page.tsx";
import { EmptyState, PendingState } from "#components/ui/states.tsx";
import { splitAddress, useEagerAddress } from "#components/ui/use-eager-address.ts";
import type { Curves } from "#lib/schema/training/training-views.ts";
import { countOf } from "#lib/text/wording.ts";
import { rolloutFilter, TRAINING_LIST, trainingPage } from "./addresses.ts";
import { CheckerNotice } from "./checker-notice.tsx";
import { CurveCards } from "./curve-cards.tsx";
import { FollowCard } from "./follow-card.tsx";
import { GroupCard } from "./group-card.tsx";
import { SettingsCard } from "./settings-card.tsx";
import { CollapseNotice, TrainingStatus } from "./training-status.tsx";
import { describeMethod, formatRise } from "./training-text.ts";
import { useFollowedFigures } from "./use-training.ts";

function describe({ training, rollouts, validations }: Curves): string {
  if (!training) return `An imported log of ${countOf(rollouts.length, "step")}.`;
  const latest = validations.length > 1 ? validations.at(-1) : undefined;
  const rise =
    latest && ` · Change in held-out reward: ${formatRise(latest.rise)} by step ${latest.step}`;
  return describeMethod(training.settings) + (rise ?? "");
}

function Actions({ curves: { id, name, training, rollouts } }: { curves: Curves }) {
  const workbench = useOwnersWorkbench();
  const run = training && !training.rolloutRun ? training.validationRun : id;
  return (
    <>
      {workbench && (
        <DeleteButton
          workbench={workbench}
          kind="runs"
          id={run}
          name={name}
          afterwards={TRAINING_LIST}
        />
      )}
      <ShareButton />
      <Link href={tracesOfRun(run)} className={buttonClass()}>
        {run === id ? "Read rollouts" : "Read held-out answers"}
      </Link>
      {rollouts.length > 0 && <NewStudyLink filter={rolloutFilter(id)} isCompact />}
    </>
  );
}

function Watch({ curves }: { curves: Curves }) {
  const { id, rollouts, validations, losses } = curves;
  const routed = trainingPage(id, Object.fromEntries(useNavigation().params));
  const [address, setAddress] = useEagerAddress(routed);
  const { params } = splitAddress(address);
  const groupCard = useRef<HTMLDivElement>(null);
  const steps = rollouts.map(({ step }) => step);
  const asked = steps.find((step) => String(step) === params.get("step"));
  // Until a step is chosen, the latest is shown.
  const step = asked ?? steps.at(-1) ?? null;

  function change(changes: Record<string, string>): void {
    const all = Object.entries({ ...Object.fromEntries(params), ...changes });
    setAddress(trainingPage(id, Object.fromEntries(all.filter(([, value]) => value !== ""))));
  }

  const choose = (chosen: number, group = ""): void => change({ step: String(chosen), group });

  function chooseInChart(chosen: number): void {
    choose(chosen);
    groupCard.current?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  if (rollouts.length + validations.length + losses.length === 0) {
    return (
      <EmptyState title="No steps yet">
        The curves begin once the model has loaded. The first training on a machine also sets up
        Python, which takes some minutes.
      </EmptyState>
    );
  }
  return (
    <>
      <CurveCards curves={curves} chosen={step} onChoose={chooseInChart} />
      {step !== null && (
        <div ref={groupCard}>
          <GroupCard
            id={id}
            steps={steps}
            step={step}
            group={asked === undefined ? null : params.get("group")}
            onChoose={choose}
          />
        </div>
      )}
      <FollowCard
        curves={curves}
        trace={params.get("question")}
        onChoose={(question) => change({ question })}
      />
    </>
  );
}

export function TrainingScreen({ id }: { id: string }) {
  const query = useFollowedFigures(
    ["curves", id],
    (figures) => figures.getCurves(id),
    ({ training }) => Boolean(training?.job),
  );
  const curves = query.data;
  if (!curves) return <PendingState what="the training" queries={[query]} />;
  const { name, training, collapse } = curves;
  return (
    <Page title={name} subtitle={describe(curves)} actions={<Actions curves={curves} />}>
      {training && <TrainingStatus training={training} />}
      {collapse && <CollapseNotice collapse={collapse} />}
      {training?.settings.checkerWasReward && <CheckerNotice names={[name]} />}
      <Watch curves={curves} />
      {training && <SettingsCard training={training} />}
    </Page>
  );
}
