import { Check } from "lucide-react";
import { Link } from "#components/providers/navigation.tsx";
import { rowsOfDataset, runsOfDataset, tracesOfRun } from "#components/runs/addresses.ts";
import { Button } from "#components/ui/button.tsx";
import { countOf, formatBytes } from "#components/ui/format.ts";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ProgressBar } from "#components/ui/progress-bar.tsx";
import type { ImportResult } from "#lib/schema/job.ts";
import { type FileImport, type ImportState, isPending } from "./use-imports.ts";

function Stored({ result, onLeave }: { result: ImportResult; onLeave: () => void }) {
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
  const labels = result.labels > 0 ? `, with ${countOf(result.labels, "label")}` : "";

  return (
    <div className="wrap-anywhere flex flex-col gap-0.5">
      <p className="flex items-center gap-1.5 text-good">
        <Check aria-hidden size={14} />
        {result.alreadyStored ? "Already imported, so nothing was added." : `Imported${labels}.`}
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
      {[...new Set(result.notices)].map((notice) => (
        <p key={notice} className="mt-1 rounded-md bg-warn-soft px-2 py-1 text-warn text-xs">
          {notice}
        </p>
      ))}
    </div>
  );
}

function Stage({ state, onLeave }: { state: ImportState; onLeave: () => void }) {
  switch (state.stage) {
    case "waiting":
      return <p className="text-muted text-xs">Waiting for its turn</p>;
    case "working":
      return <ProgressBar progress={state.progress} waiting="Uploading" />;
    case "done":
      return <Stored result={state.result} onLeave={onLeave} />;
    case "failed":
      return <Problem>{state.message}</Problem>;
    case "cancelled":
      return <p className="text-muted">Cancelled. Nothing was stored.</p>;
  }
}

interface ImportEntryProps {
  entry: FileImport;
  onCancel: () => void;
  /** Called when a link leads away from the dialog. */
  onLeave: () => void;
}

export function ImportEntry({ entry, onCancel, onLeave }: ImportEntryProps) {
  const { file, companions, state } = entry;
  return (
    <li className="flex items-center gap-3 px-3 py-2.5">
      <div className="flex min-w-0 grow flex-col gap-1">
        <p className="wrap-anywhere">
          <span className="font-semibold">{file.name}</span>{" "}
          <span className="whitespace-nowrap text-muted text-xs">{formatBytes(file.size)}</span>
        </p>
        {companions.length > 0 && (
          <p className="wrap-anywhere text-muted text-xs">
            With {companions.map(({ name }) => name.split("/").at(-1)).join(", ")}
          </p>
        )}
        <Stage state={state} onLeave={onLeave} />
      </div>
      {isPending(entry) && (
        <Button tone="quiet" aria-label={`Cancel ${file.name}`} onClick={onCancel}>
          Cancel
        </Button>
      )}
    </li>
  );
}
