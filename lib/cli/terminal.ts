import { once } from "node:events";
import { toFailure } from "#lib/schema/errors.ts";
import type { Progress } from "#lib/schema/progress.ts";

export const EXIT_FAILED = 1;
export const EXIT_MISUSED = 2;

const REDRAW_MS = 100;
const LOG_LINE_MS = 5000;
const CLEAR_LINE = "\r\x1b[K";

/** Names come from files, and a control character in one would be a command to the terminal. */
function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, "\uFFFD");
}

function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

export function printResult(text: string): void {
  clearProgress();
  console.log(printable(text));
}

export function printNotice(text: string): void {
  clearProgress();
  console.error(printable(text));
}

export function printError(error: unknown): void {
  printNotice(`tomscope: ${toFailure(error).message}`);
}

/** Writes data to stdout no faster than it is read. */
export async function writeData(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

function describeProgress({ activity, done, total, unit }: Progress): string {
  if (total === null) return `${activity}…`;
  if (unit !== "bytes") return `${activity}: ${done} of ${total} ${unit}`;
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  return `${activity}: ${megabytes(done)} of ${megabytes(total)} MB`;
}

/** Shows progress on stderr: one line redrawn in a terminal, a line now and then in a log. */
export function progressPrinter(): (progress: Progress) => void {
  const { isTTY } = process.stderr;
  let shownAt = Date.now();
  let activity = "";
  return (progress) => {
    const isDue = Date.now() - shownAt >= (isTTY ? REDRAW_MS : LOG_LINE_MS);
    if (!isDue && !(isTTY && progress.activity !== activity)) return;
    shownAt = Date.now();
    activity = progress.activity;
    const line = printable(describeProgress(progress));
    process.stderr.write(isTTY ? CLEAR_LINE + line : `${line}\n`);
  };
}

/** Aborts on the first Ctrl-C, so that work can end tidily. The second one ends the process. */
export function interruption(): AbortSignal {
  const stop = new AbortController();
  process.once("SIGINT", () => stop.abort()).once("SIGTERM", () => stop.abort());
  return stop.signal;
}
