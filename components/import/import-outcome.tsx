import { Check } from "lucide-react";
import { Link } from "#components/providers/navigation.tsx";
import { rowsOfDataset, runsOfDataset, tracesOfRun } from "#components/runs/addresses.ts";
import { buttonClass } from "#components/ui/button.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import type { ImportResult } from "#lib/schema/job.ts";
import { countOf } from "#lib/text/wording.ts";
import { withoutFlags } from "./upload-text.ts";

interface ImportOutcomeProps {
  result: ImportResult;
  /** Called when a link leads away. */
  onLeave: () => void;
}

function describe({ alreadyStored, format, datasets, labels }: ImportResult): string {
  if (alreadyStored) return "Already imported, so nothing was added.";
  if (labels > 0) return `Imported, with ${countOf(labels, "label")}.`;
  return datasets.length === 0 && format !== "archive" ? "It held nothing to store." : "Imported.";
}

function datasetAddress({ runs }: ImportResult, id: string): string {
  return runs.length > 0 ? runsOfDataset(id) : rowsOfDataset(id);
}

/** Leads to the figures of the first run that was imported, or else to the first dataset. */
export function ResultsLink({
  results,
  onLeave,
}: {
  results: ImportResult[];
  onLeave: () => void;
}) {
  const first = results.find(({ runs }) => runs.length > 0) ?? results[0];
  const dataset = first?.datasets[0];
  if (!first || !dataset) return null;
  return (
    <Link
      href={datasetAddress(first, dataset.id)}
      onClick={onLeave}
      className={buttonClass("primary")}
    >
      {first.runs.length > 0 ? "See the results" : "See the dataset"}
    </Link>
  );
}

/** What an import stored, with a link to each run and dataset. */
export function ImportOutcome({ result, onLeave }: ImportOutcomeProps) {
  const { runs, datasets } = result;
  const linkTo = (href: string, name: string) => (
    <Link href={href} onClick={onLeave} className={`${LINK_CLASS} text-ink`}>
      {name}
    </Link>
  );
  // A run's size says all that there is to say of the one dataset that came with it.
  const answered = runs.length === 1 && datasets.length === 1 ? datasets[0] : undefined;

  return (
    <div className="wrap-anywhere flex flex-col gap-0.5">
      <div className="flex flex-wrap gap-x-4">
        <p className="flex items-center gap-1.5 text-good">
          <Check aria-hidden size={14} className="shrink-0" />
          {describe(result)}
        </p>
        {runs.map(({ id, name, traces }) => (
          <p key={id} className="py-0.5 text-muted">
            Run {linkTo(tracesOfRun(id), name)}, {countOf(traces, "trace")}
            {answered && <> on {linkTo(runsOfDataset(answered.id), answered.name)}</>}
          </p>
        ))}
        {(answered ? [] : datasets).map(({ id, name, items }) => (
          <p key={id} className="py-0.5 text-muted">
            Dataset {linkTo(datasetAddress(result, id), name)}, {countOf(items, "question")}
          </p>
        ))}
      </div>
      {[...new Set(result.notices)].map((notice) => (
        <p key={notice} className="text-muted text-xs">
          {withoutFlags(notice)}
        </p>
      ))}
    </div>
  );
}
