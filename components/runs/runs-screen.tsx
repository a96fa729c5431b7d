"use client";

import { ImportButton } from "#components/import/import-provider.tsx";
import { ExportMenu } from "#components/manage/export-menu.tsx";
import { ShowArchived, useShowsArchived } from "#components/manage/show-archived.tsx";
import { Link, useNavigation, useParam } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { PublishedButton } from "#components/published/published-button.tsx";
import { PublishedOffer } from "#components/published/published-offer.tsx";
import { PinnedParam } from "#components/share/current-view.tsx";
import { OnlyNote } from "#components/tours/only-note.tsx";
import { TransferNotes, useFoldedArms } from "#components/transfer/transfer-notes.tsx";
import { LINK_CLASS, Page } from "#components/ui/page.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { EmptyState, PendingState } from "#components/ui/states.tsx";
import { keepsRun } from "#lib/query/only-runs.ts";
import { groupByDataset } from "#lib/query/run-groups.ts";
import type { Run } from "#lib/schema/run.ts";
import { CompareButton } from "./compare-button.tsx";
import { DatasetResults } from "./dataset-results.tsx";
import { DatasetTabs } from "./dataset-tabs.tsx";
import { DemoNote } from "./demo-note.tsx";
import { NewRunButton } from "./new-run-dialog.tsx";
import { UnfinishedRun } from "./unfinished-run.tsx";
import { isUnderWay } from "./use-polled-list.ts";
import { useRuns } from "./use-runs.ts";
import { TicksProvider } from "./use-ticked.tsx";

function NoRuns() {
  const canImport = useOwnersWorkbench() !== null;
  if (useSource().site) {
    return (
      <EmptyState title="This copy holds no whole run">
        <Link href="/" className={LINK_CLASS}>
          Go to what was shared
        </Link>
      </EmptyState>
    );
  }
  return (
    <EmptyState title="No runs yet">
      {canImport ? (
        <p>
          Drop a file of model outputs on this page, or choose Import. To see a model reason right
          away, type a story in the{" "}
          <Link href="/playground" className={LINK_CLASS}>
            Playground
          </Link>
          .
        </p>
      ) : (
        <p>Ask the person who sent you this link to add a run.</p>
      )}
    </EmptyState>
  );
}

function OnlyArchived() {
  return (
    <EmptyState title="These runs are archived">
      <p>Choose Show archived to see them, or to restore one.</p>
    </EmptyState>
  );
}

function Runs() {
  const query = useRuns();
  const [datasetId] = useParam("dataset");
  const [detailsId] = useParam("details");
  const { params } = useNavigation();
  const showsArchived = useShowsArchived();
  const isFolded = useFoldedArms();
  if (!query.data) return <PendingState what="runs" queries={[query]} />;

  const chosen = query.data.filter((run) => keepsRun(params, run.id));
  const listed = chosen.filter((run) => showsArchived || !run.archived || run.id === detailsId);
  const groups = groupByDataset(listed);
  const isAsked = (run: Run): boolean => run.dataset.id === datasetId;
  const isPutAway = query.data.some((run) => isAsked(run) && run.archived);
  const current =
    groups.find((group) => group.runs.some(isAsked)) ?? (isPutAway ? undefined : groups[0]);
  const inView = query.data.filter((run) => isUnderWay(run) || current?.runs.includes(run));
  const shown = current?.runs.filter((run) => !isFolded(run)) ?? [];
  const whenEmpty = listed.length < query.data.length ? <OnlyArchived /> : <NoRuns />;
  const actions = (
    <>
      {current && listed.length > 1 && <CompareButton runs={shown} />}
      <PublishedButton isWideOnly />
      <ImportButton />
      <NewRunButton datasetId={current?.dataset.id}>New run</NewRunButton>
    </>
  );

  return (
    <Page
      title="Runs"
      subtitle="How often each model is right, and how often it tracks beliefs. Every mark opens its traces."
      actions={actions}
    >
      {query.isError && <Problem>These figures may be out of date. {query.error.message}</Problem>}
      <OnlyNote />
      {current && <DemoNote runs={current.runs} />}
      <PublishedOffer runs={query.data} />
      {query.data.length > 0 && (
        <div className="flex flex-wrap items-start justify-between gap-x-3 gap-y-1 sm:justify-end">
          {groups.length > 0 && <DatasetTabs groups={groups} current={current} />}
          <ShowArchived among={groupByDataset(query.data).flatMap(({ runs }) => runs)} />
          <ExportMenu />
        </div>
      )}
      {current ? (
        <PinnedParam name="dataset" value={current.dataset.id}>
          {inView.map((run) => run.job && <UnfinishedRun key={run.id} run={run} job={run.job} />)}
          <TransferNotes runs={current.runs} />
          {shown.length > 0 && <DatasetResults dataset={current.dataset} runs={shown} />}
        </PinnedParam>
      ) : (
        whenEmpty
      )}
    </Page>
  );
}

export function RunsScreen() {
  return (
    <TicksProvider>
      <Runs />
    </TicksProvider>
  );
}
