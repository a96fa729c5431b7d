"use client";

import { useQuery } from "@tanstack/react-query";
import { Link, useNavigation } from "#components/providers/navigation.tsx";
import { useSource } from "#components/providers/source.tsx";
import { runsOfDataset } from "#components/runs/addresses.ts";
import { useRuns } from "#components/runs/use-runs.ts";
import { ShareButton } from "#components/share/share-button.tsx";
import { CheckerNoticeOfRuns } from "#components/training/checker-notice.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { Page } from "#components/ui/page.tsx";
import { EmptyState, PendingState } from "#components/ui/states.tsx";
import { MAX_COMPARED_RUNS } from "#lib/schema/comparison.ts";
import type { Run } from "#lib/schema/run.ts";
import { Differences } from "./differences.tsx";
import { Flips } from "./flips.tsx";
import { RunChoice } from "./run-choice.tsx";
import { nameRuns } from "./run-names.ts";

function Results({ runs }: { runs: Run[] }) {
  const source = useSource();
  const ids = runs.map((run) => run.id);
  const query = useQuery({ queryKey: ["comparison", ids], queryFn: () => source.compareRuns(ids) });
  if (!query.data) return <PendingState what="the comparison" queries={[query]} />;
  const named = nameRuns(runs);
  return (
    <>
      <CheckerNoticeOfRuns runs={runs} />
      <Differences runs={named} pairs={query.data.pairs} />
      <Flips runs={named} comparison={query.data} />
    </>
  );
}

export function CompareScreen() {
  const query = useRuns();
  const ids = [...new Set(useNavigation().params.getAll("run"))];
  if (!query.data) return <PendingState what="runs" queries={[query]} />;

  const known = ids.flatMap((id) => query.data.find((run) => run.id === id) ?? []);
  const chosen = known.slice(0, MAX_COMPARED_RUNS);
  const [base] = chosen;
  return (
    <Page
      title="Compare"
      subtitle="Runs are joined question by question, and each is held against the base."
      actions={
        <>
          {chosen.length > 1 && <ShareButton />}
          <Link href={base ? runsOfDataset(base.dataset.id) : "/runs"} className={buttonClass()}>
            Back to runs
          </Link>
        </>
      }
    >
      <RunChoice all={query.data} chosen={chosen} />
      {known.length < ids.length && (
        <Notice>A run in this link is not here, and is left out.</Notice>
      )}
      {chosen.length < known.length && (
        <Notice>
          Up to {MAX_COMPARED_RUNS} runs can be compared. The later ones are left out.
        </Notice>
      )}
      {chosen.length > 1 ? (
        <Results runs={chosen} />
      ) : (
        <EmptyState title={base ? "Add one more run" : "Add two runs"}>
          They may be of different datasets: questions are matched by their story and wording.
        </EmptyState>
      )}
    </Page>
  );
}
