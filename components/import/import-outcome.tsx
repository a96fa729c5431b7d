import { Check } from "lucide-react";
import { Link } from "#components/providers/navigation.tsx";
import { rowsOfDataset, runsOfDataset, tracesOfRun } from "#components/runs/addresses.ts";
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

/** What an import stored, with a link to each run and dataset. */
export function ImportOutcome({ result, onLeave }: ImportOutcomeProps) {
  const datasetAddress = result.runs.length > 0 ? runsOfDataset : rowsOfDataset;
  const links = [
    ...result.runs.map(({ id, name, traces }) => ({
      kind: "Run",
      name,
      href: tracesOfRun(id),
      size: countOf(traces, "trace"),
    })),
    ...result.datasets.map(({ id, name, items }) => ({
      kind: "Dataset",
      name,
      href: datasetAddress(id),
      size: countOf(items, "question"),
    })),
  ];

  return (
    <div className="wrap-anywhere flex flex-col gap-0.5">
      <div className="flex flex-wrap gap-x-4">
        <p className="flex items-center gap-1.5 text-good">
          <Check aria-hidden size={14} className="shrink-0" />
          {describe(result)}
        </p>
        {links.map(({ kind, name, href, size }) => (
          <p key={href} className="py-0.5 text-muted">
            {kind}{" "}
            <Link href={href} onClick={onLeave} className={`${LINK_CLASS} text-ink`}>
              {name}
            </Link>
            , {size}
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
