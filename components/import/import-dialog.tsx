import { Upload } from "lucide-react";
import type { ChangeEvent } from "react";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { countOf } from "#components/ui/format.ts";
import { ImportEntry } from "./import-entry.tsx";
import { type FileImport, type Imports, isPending } from "./use-imports.ts";

const COLUMNS = {
  "story, question": "Required.",
  answer: "The true answer, to grade against.",
  output: "The model's text. With it the file is a run; without it, a dataset.",
  "choices, model, id": "Optional. Any other column is kept, and becomes a filter.",
};

function ExpectedColumns() {
  return (
    <dl className="grid gap-x-4 text-xs sm:grid-cols-[auto_1fr] sm:gap-y-1.5">
      {Object.entries(COLUMNS).map(([names, meaning]) => (
        <div key={names} className="contents">
          <dt className="font-mono">{names}</dt>
          <dd className="text-muted max-sm:mb-2">{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

export function describeImports(files: FileImport[]): string {
  const done = files.filter(({ state }) => state.stage === "done").length;
  const failed = files.filter(({ state }) => state.stage === "failed").length;
  const summary = `${done} of ${countOf(files.length, "file")} imported`;
  return failed > 0 ? `${summary}, ${failed} failed` : summary;
}

interface ImportDialogProps {
  imports: Imports;
  onFiles: (files: File[]) => void;
  onClose: () => void;
}

export function ImportDialog({ imports, onFiles, onClose }: ImportDialogProps) {
  const { files } = imports;
  const needsHelp = files.length === 0 || files.some(({ state }) => state.stage === "failed");

  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    onFiles([...(target.files ?? [])]);
    // Otherwise choosing the same file again, once mended, would do nothing.
    target.value = "";
  }

  return (
    <Dialog
      title="Import"
      description="Model outputs or datasets with a row for each question (JSON Lines, CSV or Parquet), a benchmark such as ToMi or BigToM in its own files, or a tomscope archive."
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        <label className="relative flex cursor-pointer items-center justify-center gap-2 rounded-lg border border-line-strong border-dashed px-4 py-6 outline-accent hover:bg-sunken has-focus-visible:outline-2">
          <Upload aria-hidden size={16} className="shrink-0" />
          <span>
            <span className="font-semibold">Choose files</span>, or drop them on any page
          </span>
          <input type="file" multiple onChange={choose} className="sr-only" />
        </label>
        {files.length > 0 && (
          <>
            <div className="flex items-center justify-between gap-3">
              <p role="status" className="text-muted">
                {describeImports(files)}
              </p>
              <Button tone="primary" onClick={onClose}>
                {files.some(isPending) ? "Hide" : "Done"}
              </Button>
            </div>
            <ul aria-label="Files" className="divide-y rounded-lg border">
              {files.map((entry) => (
                <ImportEntry
                  key={entry.id}
                  entry={entry}
                  onCancel={() => imports.cancel(entry)}
                  onLeave={onClose}
                />
              ))}
            </ul>
          </>
        )}
        {needsHelp && <ExpectedColumns />}
      </div>
    </Dialog>
  );
}
