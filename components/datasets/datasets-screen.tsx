"use client";

import clsx from "clsx";
import { ImportButton } from "#components/import/import-provider.tsx";
import {
  ArchivedTag,
  ShowArchived,
  useKeepingArchived,
  useShowsArchived,
} from "#components/manage/show-archived.tsx";
import { Link, useParam } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { useSource } from "#components/providers/source.tsx";
import { PublishedButton } from "#components/published/published-button.tsx";
import { rowsOfDataset } from "#components/runs/addresses.ts";
import { PinnedParam } from "#components/share/current-view.tsx";
import { Page } from "#components/ui/page.tsx";
import { EmptyState, PendingState } from "#components/ui/states.tsx";
import type { Dataset } from "#lib/schema/dataset.ts";
import { DEMO_PREFIX } from "#lib/schema/share/demo.ts";
import { countOf } from "#lib/text/wording.ts";
import { DatasetView } from "./dataset-view.tsx";
import { GenerateButton } from "./generate-dialog.tsx";
import { useDatasets } from "./use-datasets.ts";

function describeSize({ items, stories, runs }: Dataset): string {
  const questions = `${countOf(items, "question")} on ${countOf(stories, "story", "stories")}`;
  return `${questions} · ${countOf(runs, "run")}`;
}

/** One's own come before the demo's, and the newest of them first. */
function inListOrder(datasets: Dataset[]): Dataset[] {
  const isDemo = ({ id }: Dataset): boolean => id.startsWith(DEMO_PREFIX);
  const own = datasets.filter((dataset) => !isDemo(dataset));
  return [...own.reverse(), ...datasets.filter(isDemo).sort((a, b) => b.runs - a.runs)];
}

function DatasetList({ datasets, current }: { datasets: Dataset[]; current: Dataset }) {
  const keepingArchived = useKeepingArchived();
  return (
    <nav
      aria-label="Datasets"
      className="divide-y overflow-y-auto rounded-xl border bg-card max-lg:max-h-52 lg:max-h-[80dvh]"
    >
      {datasets.map((dataset) => (
        <Link
          key={dataset.id}
          href={keepingArchived(rowsOfDataset(dataset.id))}
          aria-current={dataset === current ? "true" : undefined}
          className={clsx(
            "wrap-anywhere block px-4 py-2.5 -outline-offset-2",
            dataset === current
              ? "bg-accent-soft shadow-[inset_3px_0_var(--color-accent)]"
              : "hover:bg-sunken",
          )}
        >
          <span className="block font-semibold">
            {dataset.name} {dataset.archived && <ArchivedTag />}
          </span>{" "}
          <span className="block text-muted text-xs">{describeSize(dataset)}</span>
        </Link>
      ))}
    </nav>
  );
}

export function DatasetsScreen() {
  const { workbench } = useSource();
  const canImport = useOwnersWorkbench() !== null;
  const query = useDatasets(workbench);
  const [datasetId] = useParam("dataset");
  const showsArchived = useShowsArchived();
  if (!workbench || !query.data) return <PendingState what="datasets" queries={[query]} />;

  const listed = inListOrder(query.data).filter(
    ({ id, archived }) => showsArchived || !archived || id === datasetId,
  );
  const current = listed.find((dataset) => dataset.id === datasetId) ?? listed[0];
  return (
    <Page
      title="Datasets"
      subtitle="The stories and questions that models are asked, and how far they can be trusted."
      actions={
        <>
          <PublishedButton />
          <GenerateButton />
          <ImportButton />
        </>
      }
    >
      {current ? (
        <div className="grid items-start gap-3.5 lg:grid-cols-[17rem_minmax(0,1fr)]">
          <div className="flex flex-col gap-1 lg:sticky lg:top-4">
            <DatasetList datasets={listed} current={current} />
            <ShowArchived among={query.data} />
          </div>
          <PinnedParam name="dataset" value={current.id}>
            <DatasetView key={current.id} workbench={workbench} id={current.id} />
          </PinnedParam>
        </div>
      ) : (
        <EmptyState title={query.data.length > 0 ? "Every dataset is archived" : "No datasets yet"}>
          <ShowArchived among={query.data} />
          {canImport
            ? "Generate one, or drop a JSON Lines or CSV file with story and question columns on this page."
            : "Ask the person who sent you this link to add one."}
        </EmptyState>
      )}
    </Page>
  );
}
