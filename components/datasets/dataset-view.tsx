import { DatasetEvents } from "#components/events/dataset-events.tsx";
import { GivenNotice } from "#components/events/given-notice.tsx";
import { ManageActions } from "#components/manage/manage-actions.tsx";
import { useKeepingArchived } from "#components/manage/show-archived.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { rowsOfDataset, runsOfDataset } from "#components/runs/addresses.ts";
import { NewRunButton } from "#components/runs/new-run-dialog.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { PendingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { DatasetDetail, Permission } from "#lib/schema/dataset.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { ConventionCard } from "./convention-card.tsx";
import { DatasetRows } from "./dataset-rows.tsx";
import { GoldAudit } from "./gold-audit.tsx";
import { ShortcutAudit } from "./shortcut-audit.tsx";
import { useDataset } from "./use-datasets.ts";

const PERMISSIONS: Record<Permission, { text: string; className?: string }> = {
  allowed: { text: "Allowed" },
  forbidden: { text: "Not allowed by its authors", className: "font-semibold text-bad" },
  unknown: { text: "Not known" },
};

function Terms({ dataset }: { dataset: DatasetDetail }) {
  const terms: Record<string, { text: string; className?: string }> = {
    Credit: { text: dataset.credit ?? "Not recorded" },
    Licence: { text: dataset.licence ?? "Not recorded" },
    "Training on it": PERMISSIONS[dataset.training],
    "Republishing it": PERMISSIONS[dataset.republishing],
  };
  return (
    <dl className="flex flex-wrap gap-x-10 gap-y-2">
      {Object.entries(terms).map(([name, { text, className }]) => (
        <div key={name} className="wrap-anywhere first:w-full">
          <dt className="text-muted text-xs">{name}</dt>
          <dd className={className}>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

function Overlaps({ dataset: { overlaps, stories } }: { dataset: DatasetDetail }) {
  if (overlaps.length === 0) return null;
  return (
    <Notice>
      It shares stories with{" "}
      {overlaps.map((other, index) => (
        <span key={other.id}>
          {index > 0 && ", "}
          <Link href={rowsOfDataset(other.id)} className={LINK_CLASS}>
            {other.name}
          </Link>{" "}
          ({formatCount(other.stories)} of these {formatCount(stories)})
        </span>
      ))}
      . A model trained on one is not fairly tested on the other.
    </Notice>
  );
}

function Heading({ dataset }: { dataset: DatasetDetail }) {
  const workbench = useOwnersWorkbench();
  const keepingArchived = useKeepingArchived();
  return (
    <div className="flex flex-col gap-3 rounded-xl border bg-card p-4">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="wrap-anywhere mr-auto font-semibold font-serif text-xl">{dataset.name}</h2>
        {dataset.runs > 0 && (
          <Link href={keepingArchived(runsOfDataset(dataset.id))} className={buttonClass()}>
            See {countOf(dataset.runs, "run")}
          </Link>
        )}
        <NewRunButton datasetId={dataset.id}>Run a model on it</NewRunButton>
      </div>
      <Terms dataset={dataset} />
      <Overlaps dataset={dataset} />
      {workbench && (
        <div className="-mb-2 border-t pt-2">
          <ManageActions
            workbench={workbench}
            kind="datasets"
            id={dataset.id}
            name={dataset.name}
            archived={dataset.archived}
            afterwards={keepingArchived("/datasets")}
          />
        </div>
      )}
    </div>
  );
}

export function DatasetView({ workbench, id }: { workbench: Workbench; id: string }) {
  const query = useDataset(workbench, id);
  if (!query.data) return <PendingState what="the dataset" queries={[query]} />;

  const dataset = query.data;
  const { audit } = dataset;
  return (
    <section aria-label={dataset.name} className="flex min-w-0 flex-col gap-3.5">
      <Heading dataset={dataset} />
      <GivenNotice
        counts={audit ? [audit.given] : []}
        noun="question"
        hrefOf={(facets) => rowsOfDataset(id, facets)}
      />
      {audit && (
        <div className="flex flex-wrap gap-3.5 *:grow *:basis-[30rem]">
          <ShortcutAudit dataset={dataset} audit={audit} />
          <GoldAudit dataset={dataset} audit={audit} />
        </div>
      )}
      <ConventionCard dataset={dataset} />
      <DatasetEvents key={id} dataset={dataset} />
      <DatasetRows workbench={workbench} dataset={dataset} />
    </section>
  );
}
