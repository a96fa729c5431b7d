import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useState } from "react";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Notice } from "#components/ui/notice.tsx";
import { Problem } from "#components/ui/problem.tsx";
import type { ReadingChange, Upload, UploadedFile } from "#lib/schema/files/upload.ts";
import { ColumnSamples, PreviewFacts, PreviewRecords } from "./preview-view.tsx";
import { ReadingControls } from "./reading-controls.tsx";
import { describeRefusal } from "./upload-text.ts";
import { isImporting } from "./use-upload.ts";

interface FileDetailProps {
  upload: Upload;
  file: UploadedFile;
  onOptions: (change: ReadingChange) => void;
}

export function FileDetail({ upload, file, onOptions }: FileDetailProps) {
  const workbench = useOwnersWorkbench();
  const isReading = file.status === "reading";
  // The last reading stays in view during the next, so that the controls do not jump.
  const [settled, setSettled] = useState(file);
  if (!isReading && settled !== file) setSettled(file);
  const { preview, error, options } = settled;

  const { data: sample } = useQuery({
    queryKey: ["upload-sample", upload.id, file.id, options, settled.status, preview?.companions],
    queryFn:
      workbench && !isReading ? () => workbench.getUploadSample(upload.id, file.id) : skipToken,
    placeholderData: keepPreviousData,
  });
  const outline = sample?.outline ?? null;
  const alike = upload.files.filter(
    ({ id, columnsKey, status }) =>
      id !== file.id &&
      columnsKey !== null &&
      columnsKey === settled.columnsKey &&
      (status === "ready" || status === "failed"),
  );
  const wasAsked = settled.remedies.length > 0;
  const lacksModel = preview?.kind === "run" && preview.runs.some(({ model }) => model === null);
  const isUnnamed = lacksModel || options.model !== undefined;
  const controls = (
    <fieldset disabled={isImporting(upload)} className="min-w-0">
      <ReadingControls file={settled} outline={outline} alike={alike} onOptions={onOptions} />
    </fieldset>
  );

  return (
    <div className="mt-3 mb-1 flex flex-col gap-3 sm:ml-6.5">
      {wasAsked && controls}
      <div aria-busy={isReading} className={clsx("flex flex-col gap-3", isReading && "opacity-60")}>
        {error?.remedy && <Notice>{describeRefusal(file.name, error)}</Notice>}
        {error && !error.remedy && <Problem>{describeRefusal(file.name, error)}</Problem>}
        {error?.remedy && outline && <ColumnSamples outline={outline} />}
        {preview && !error && <PreviewFacts preview={preview} />}
        {sample && !error && <PreviewRecords records={sample.records} />}
      </div>
      {!wasAsked && (outline || isUnnamed) && (
        <details>
          <summary className="text-muted text-xs">
            {outline ? "Change the columns, or name the model" : "Name the model"}
          </summary>
          <div className="mt-3">{controls}</div>
        </details>
      )}
    </div>
  );
}
