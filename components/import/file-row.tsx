import clsx from "clsx";
import { ChevronDown, CircleAlert, FileCheck } from "lucide-react";
import type { ReactNode } from "react";
import { ProgressBar } from "#components/ui/progress-bar.tsx";
import { describeContent, type Preview } from "#lib/schema/files/preview.ts";
import type { UploadedFile } from "#lib/schema/files/upload.ts";
import type { Progress } from "#lib/schema/progress.ts";
import type { Remedy } from "#lib/schema/reading.ts";
import { countOf, formatBytes } from "#lib/text/wording.ts";
import { ImportOutcome } from "./import-outcome.tsx";
import { describeRefusal, splitName } from "./upload-text.ts";

const REQUESTS: Record<Remedy["option"], string> = {
  map: "Say which column is which",
  headerless: "Say whether it has a header",
  sheet: "Choose a sheet",
  delimiter: "Say what divides its cells",
  encoding: "Choose its encoding",
};

interface FileRowProps {
  file: UploadedFile;
  /** Only for the file that is being imported. */
  progress: Progress | null;
  isTicked: boolean;
  isLocked: boolean;
  isOpen: boolean;
  onTick: (isTicked: boolean) => void;
  onToggle: () => void;
  onLeave: () => void;
  /** Shown while the row is open. */
  children: ReactNode;
}

function summarise(preview: Preview): string {
  const { formatName, companions, notices, alreadyStored } = preview;
  return [
    formatName,
    describeContent(preview),
    ...(companions.length > 0 ? [`with ${countOf(companions.length, "more file")}`] : []),
    ...(notices.length > 0 ? [countOf(notices.length, "notice")] : []),
    ...(alreadyStored ? ["already imported"] : []),
  ].join(" · ");
}

function Status({ file, isOpen }: Pick<FileRowProps, "file" | "isOpen">) {
  const { status, preview, error } = file;
  const line = "block text-xs";
  if (error?.remedy) {
    return <span className={clsx(line, "text-warn")}>{REQUESTS[error.remedy.option]}</span>;
  }
  if (error) {
    const text = isOpen ? "Cannot be read" : describeRefusal(file.name, error);
    return <span className={clsx(line, "truncate text-bad")}>{text}</span>;
  }
  const waiting = status === "queued" ? "Waiting for its turn" : "Reading…";
  const text = status === "ready" && preview ? summarise(preview) : waiting;
  return <span className={clsx(line, "text-muted")}>{text}</span>;
}

function Mark({ file, isTicked, isLocked, onTick }: FileRowProps) {
  if (file.imported) return <FileCheck aria-hidden size={16} className="text-muted" />;
  if (file.error) {
    const colour = file.error.remedy ? "text-warn" : "text-bad";
    return <CircleAlert aria-hidden size={16} className={colour} />;
  }
  return (
    <input
      type="checkbox"
      aria-label={`Import ${file.name}`}
      className="size-4 accent-accent"
      checked={isTicked}
      disabled={isLocked}
      onChange={({ target }) => onTick(target.checked)}
    />
  );
}

function Name({ file }: { file: UploadedFile }) {
  const [folders, own] = splitName(file.name);
  return (
    <span className="wrap-anywhere block">
      <span className="text-muted">{folders}</span>
      <span className="font-semibold">{own}</span>{" "}
      <span className="whitespace-nowrap text-muted text-xs">{formatBytes(file.bytes)}</span>
    </span>
  );
}

export function FileRow(props: FileRowProps) {
  const { file, progress, isOpen, onToggle, onLeave, children } = props;
  const isPastPreview = file.imported !== null || file.status === "queued";
  return (
    <li className="px-3 py-2">
      <div className="flex gap-2.5">
        <span className="flex h-5 shrink-0 items-center">
          <Mark {...props} />
        </span>
        {isPastPreview ? (
          <div className="min-w-0 grow">
            <Name file={file} />
            {file.imported && <ImportOutcome result={file.imported} onLeave={onLeave} />}
            {progress && <ProgressBar progress={progress} waiting="Importing" />}
            {!file.imported && !progress && <Status file={file} isOpen={false} />}
          </div>
        ) : (
          <button
            type="button"
            aria-expanded={isOpen}
            onClick={onToggle}
            className="group flex min-w-0 grow gap-2 rounded text-left"
          >
            <span className="min-w-0 grow">
              <Name file={file} />
              <Status file={file} isOpen={isOpen} />
            </span>
            <ChevronDown
              aria-hidden
              size={16}
              className={clsx(
                "mt-0.5 shrink-0 text-muted group-hover:text-ink",
                isOpen && "rotate-180",
              )}
            />
          </button>
        )}
      </div>
      {isOpen && children}
    </li>
  );
}
