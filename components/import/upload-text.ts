import { countOf, formatCount } from "#components/ui/format.ts";
import type { Upload, UploadedFile } from "#lib/schema/upload.ts";

export function countWith(files: UploadedFile[], status: UploadedFile["status"]): number {
  return files.filter((file) => file.status === status).length;
}

export function describeUpload({ files, job }: Upload): string {
  const [imported, queued, failed] = [
    countWith(files, "imported"),
    countWith(files, "queued"),
    countWith(files, "failed"),
  ];
  const progress =
    queued > 0
      ? `${formatCount(imported)} of ${countOf(imported + queued, "file")} imported`
      : `${countOf(imported, "file")} imported`;
  const isUntouched = imported === 0 && queued === 0;
  return [
    ...(job.kind === "import" && job.status === "stopped" ? ["Stopped"] : []),
    isUntouched ? "Nothing is stored yet" : progress,
    ...(failed > 0 ? [`${formatCount(failed)} cannot be read yet`] : []),
  ].join(" · ");
}

/** The folders with their closing slash, and the file's own name. */
export function splitName(name: string): [folders: string, own: string] {
  const start = name.lastIndexOf("/") + 1;
  return [name.slice(0, start), name.slice(start)];
}
