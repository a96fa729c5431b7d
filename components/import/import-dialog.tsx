import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { ProgressBar } from "#components/ui/progress-bar.tsx";
import type { Upload } from "#lib/schema/files/upload.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { FileChooser } from "./file-chooser.tsx";
import { FileList, type Ticks, tickedFiles } from "./file-list.tsx";
import { ResultsLink } from "./import-outcome.tsx";
import { countWith, describeUpload } from "./upload-text.ts";
import { isImporting, type Uploading } from "./use-upload.ts";

const MAX_LEFT_OUT_LISTED = 200;

const COLUMNS = {
  "story, question": "Or a prompt that holds both. Under other names, you pick the columns.",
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

function LeftOut({ names, isAll }: { names: string[]; isAll: boolean }) {
  const rest = names.length - MAX_LEFT_OUT_LISTED;
  return (
    <details open={isAll} className="text-muted text-xs">
      <summary>{formatCount(names.length)} left out, as hidden or no data</summary>
      <p className="wrap-anywhere mt-1">
        {names.slice(0, MAX_LEFT_OUT_LISTED).join(", ")}
        {rest > 0 && ` and ${formatCount(rest)} more`}. To read one of them, choose it alone.
      </p>
    </details>
  );
}

interface ImportDialogProps {
  uploading: Uploading;
  ticks: Ticks;
  onClose: () => void;
}

function Actions({ uploading, upload, ticks, onClose }: ImportDialogProps & { upload: Upload }) {
  const ticked = tickedFiles(upload.files, ticks);
  if (isImporting(upload)) {
    return (
      <>
        <Button onClick={() => uploading.session().stop()}>Stop</Button>
        <Button tone="primary" onClick={onClose}>
          Hide
        </Button>
      </>
    );
  }
  const hasImported = countWith(upload.files, "imported") > 0;
  const isFinished = hasImported && ticked.length === 0;
  return (
    <>
      <Button onClick={onClose}>{hasImported ? "Done" : "Discard"}</Button>
      {isFinished ? (
        <ResultsLink
          results={upload.files.flatMap(({ imported }) => imported ?? [])}
          onLeave={onClose}
        />
      ) : (
        <Button
          tone="primary"
          disabled={uploading.isBusy || ticked.length === 0}
          onClick={() => uploading.session().import(ticked.map(({ id }) => id))}
        >
          {ticked.length > 0 ? `Import ${countOf(ticked.length, "file")}` : "Import"}
        </Button>
      )}
    </>
  );
}

function describeStep(upload: Upload | null): string {
  if (!upload) {
    return "Evaluation logs, training rollouts, benchmarks, any table of questions, or a tomscope archive. You see a preview first.";
  }
  if (isImporting(upload)) return "The import goes on if you hide this.";
  return countWith(upload.files, "imported") > 0
    ? "Open what was imported, or add more files."
    : "Check what each file holds, then import the ones you want.";
}

export function ImportDialog(props: ImportDialogProps) {
  const { uploading, ticks, onClose } = props;
  const { upload, sending, leftOut, isBusy } = uploading;
  const error = uploading.error ?? upload?.job.error;
  const isReading = isBusy && !sending && upload?.job.kind === "preview";

  return (
    <Dialog wide title="Import" description={describeStep(upload)} onClose={onClose}>
      <div className="flex flex-col gap-3">
        <FileChooser hasFiles={upload !== null} onFiles={uploading.add} />
        {sending && (
          <div className="flex items-center gap-3">
            <ProgressBar progress={sending} waiting="Uploading" />
            <Button tone="quiet" onClick={() => uploading.session().cancelSending()}>
              Cancel
            </Button>
          </div>
        )}
        {error && <Problem>{error.message}</Problem>}
        {upload && (
          <FileList
            upload={upload}
            ticks={ticks}
            onOptions={(change) => uploading.session().setOptions(change)}
            onLeave={onClose}
          />
        )}
        {leftOut.length > 0 && <LeftOut names={leftOut} isAll={!upload && !isBusy} />}
        {upload && (
          <div className="flex flex-wrap items-center justify-end gap-3">
            <div className="flex min-w-48 grow basis-0">
              {isReading && <ProgressBar progress={upload.job.progress} waiting="Reading" />}
              <p role="status" className={isReading ? "sr-only" : "text-muted"}>
                {describeUpload(upload)}
              </p>
            </div>
            <div className="flex gap-2">
              <Actions {...props} upload={upload} />
            </div>
          </div>
        )}
        {!upload && !isBusy && <ExpectedColumns />}
      </div>
    </Dialog>
  );
}
