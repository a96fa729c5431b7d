import type { Failure } from "#lib/schema/errors.ts";
import type { Upload, UploadedFile } from "#lib/schema/files/upload.ts";
import { ReadingOptions } from "#lib/schema/reading.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";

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
    ...(failed > 0 ? [`${formatCount(failed)} with ${failed > 1 ? "problems" : "a problem"}`] : []),
  ].join(" · ");
}

const OWN_FLAG = new RegExp(`--(?:${Object.keys(ReadingOptions.shape).join("|")})\\b`);

/** Leaves out the advice that is for the command line. The page has controls for it. */
export function withoutFlags(text: string): string {
  const sentences = text.split(/(?<=\.) (?=[A-Z])/);
  return sentences.filter((one, index) => index === 0 || !OWN_FLAG.test(one)).join(" ");
}

/** A refusal without the file's name and, where a control stands in for a flag, without the flag. */
export function describeRefusal(name: string, { message, remedy }: Failure): string {
  const cause = message.startsWith(name) ? message.slice(name.length + ", ".length) : message;
  return (remedy ? withoutFlags(cause) : cause).replace(/^[a-z]/, (letter) => letter.toUpperCase());
}

/** The folders with their closing slash, and the file's own name. */
export function splitName(name: string): [folders: string, own: string] {
  const start = name.lastIndexOf("/") + 1;
  return [name.slice(0, start), name.slice(start)];
}
