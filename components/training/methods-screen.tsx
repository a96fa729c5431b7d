"use client";

import { ShareButton } from "#components/share/share-button.tsx";
import { Page } from "#components/ui/page.tsx";
import { PendingState } from "#components/ui/states.tsx";
import { ARMS, ArmName, type MethodResults } from "#lib/schema/training/method-comparison.ts";
import { CheckerNotice } from "./checker-notice.tsx";
import { ContrastCharts } from "./contrast-charts.tsx";
import { RateTableCard, TrainedArmsCard } from "./method-tables.tsx";
import { describeComparison } from "./training-text.ts";
import { useFollowedFigures } from "./use-training.ts";

function isUnfinished({ settings, results }: MethodResults): boolean {
  const tested = results.flatMap(({ arms }) => arms).length;
  return tested < ArmName.options.length * (new Set(settings.benchmarks).size + 1);
}

export function MethodsScreen({ id }: { id: string }) {
  const query = useFollowedFigures(
    ["methods", id],
    (figures) => figures.getMethodResults(id),
    isUnfinished,
  );
  const comparison = query.data;
  if (!comparison) return <PendingState what="the comparison" queries={[query]} />;
  const { settings, results, trained } = comparison;
  const rewarded = trained.filter(({ training }) => training.settings.checkerWasReward);
  return (
    <Page
      title="Comparison of methods"
      actions={<ShareButton />}
      subtitle={`${settings.model}: ${describeComparison(settings)}, on generated stories. Each GRPO arm's warm start is its control.`}
    >
      {isUnfinished(comparison) && (
        <p className="rounded-lg bg-sunken px-4 py-2">
          Unfinished. An arm appears under a test set once it has answered all of it. If the command
          has stopped, the same command goes on from here.
        </p>
      )}
      {results.length > 0 && (
        <>
          <RateTableCard results={results} rate="accuracy" />
          <ContrastCharts results={results} subject={settings.model} />
        </>
      )}
      <TrainedArmsCard comparison={comparison} />
      {results.length > 0 && (
        <>
          <RateTableCard results={results} rate="format" />
          <CheckerNotice names={rewarded.map(({ arm }) => ARMS[arm].title)} />
          <RateTableCard results={results} rate="genuine" />
        </>
      )}
    </Page>
  );
}
