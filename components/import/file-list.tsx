import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import type { ReadingChange, Upload, UploadedFile } from "#lib/schema/files/upload.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { FileDetail } from "./file-detail.tsx";
import { FileRow } from "./file-row.tsx";
import { countWith } from "./upload-text.ts";
import { isImporting } from "./use-upload.ts";

const ROWS_AT_A_TIME = 100;
const FEW_FILES = 5;

export interface Ticks {
  unticked: ReadonlySet<string>;
  setUnticked(ids: ReadonlySet<string>): void;
}

export function tickedFiles(files: UploadedFile[], { unticked }: Ticks): UploadedFile[] {
  return files.filter(({ id, status }) => status === "ready" && !unticked.has(id));
}

/** A file that has once been refused stays among these, so that it does not vanish when mended. */
function isTroubled({ status, remedies }: UploadedFile): boolean {
  return status === "failed" || remedies.length > 0;
}

/** A lone file, or the first of a few that asks a question. */
function firstToOpen(files: UploadedFile[]): string | undefined {
  if (files.length > FEW_FILES) return undefined;
  const file = files.length === 1 ? files[0] : files.find(({ remedies }) => remedies.length > 0);
  return file?.id;
}

interface FileListProps {
  upload: Upload;
  ticks: Ticks;
  onOptions: (change: ReadingChange) => void;
  onLeave: () => void;
}

export function FileList({ upload, ticks, onOptions, onLeave }: FileListProps) {
  const [chosenId, setChosenId] = useState<string | null>();
  const [showsTroubled, setShowsTroubled] = useState(false);
  const [limit, setLimit] = useState(ROWS_AT_A_TIME);

  const files = upload.files.filter(({ status }) => status !== "companion");
  const listed = showsTroubled ? files.filter(isTroubled) : files;
  const openId = chosenId === undefined ? firstToOpen(files) : chosenId;
  const isLocked = isImporting(upload);
  const running = files.find(({ status }) => status === "queued");
  const [ready, failed] = [countWith(files, "ready"), countWith(files, "failed")];
  const ticked = tickedFiles(files, ticks).length;

  function tick(ids: string[], isTicked: boolean): void {
    const unticked = new Set(ticks.unticked);
    for (const id of ids) {
      if (isTicked) unticked.delete(id);
      else unticked.add(id);
    }
    ticks.setUnticked(unticked);
  }

  return (
    <div className="overflow-hidden rounded-lg border">
      {files.length > FEW_FILES && !files.every(({ imported }) => imported) && (
        <div className="flex flex-wrap justify-between gap-x-4 gap-y-1 border-b bg-sunken px-3 py-2 text-xs">
          <label className="flex items-center gap-2.5">
            <input
              type="checkbox"
              className="size-4 accent-accent"
              disabled={isLocked || ready === 0}
              checked={ready > 0 && ticked === ready}
              onChange={({ target }) =>
                tick(
                  files.map(({ id }) => id),
                  target.checked,
                )
              }
            />
            {ready === files.length
              ? `All ${countOf(ready, "file")}`
              : `${formatCount(ticked)} of ${countOf(files.length, "file")} to import`}
          </label>
          {(failed > 0 || showsTroubled) && (
            <label className="flex items-center gap-2">
              <input
                type="checkbox"
                className="size-4 accent-accent"
                checked={showsTroubled}
                onChange={({ target }) => setShowsTroubled(target.checked)}
              />
              Show only those with problems
            </label>
          )}
        </div>
      )}
      <div className="relative max-h-[58dvh] overflow-y-auto">
        <ul aria-label="Files" className="divide-y">
          {listed.slice(0, limit).map((file) => (
            <FileRow
              key={file.id}
              file={file}
              progress={file === running ? upload.job.progress : null}
              isTicked={!ticks.unticked.has(file.id)}
              isLocked={isLocked}
              isOpen={file.id === openId && file.status !== "queued" && !file.imported}
              onTick={(isTicked) => tick([file.id], isTicked)}
              onToggle={() => setChosenId(file.id === openId ? null : file.id)}
              onLeave={onLeave}
            >
              <FileDetail upload={upload} file={file} onOptions={onOptions} />
            </FileRow>
          ))}
        </ul>
        {listed.length > limit && (
          <div className="border-t p-1 text-center">
            <Button tone="quiet" onClick={() => setLimit(limit + ROWS_AT_A_TIME)}>
              Show more of the other {formatCount(listed.length - limit)}
            </Button>
          </div>
        )}
      </div>
    </div>
  );
}
