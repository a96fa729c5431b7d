import { setImmediate as nextTurn } from "node:timers/promises";
import type { ExportFormat } from "#lib/schema/files/export.ts";
import type { StudyExportFormat } from "#lib/schema/study/study-results.ts";

type Download = ExportFormat | "twins" | `study-${StudyExportFormat}`;

const DOWNLOADS: Record<Download, { ending: string; type: string }> = {
  jsonl: { ending: "records.jsonl", type: "application/jsonl" },
  csv: { ending: "records.csv", type: "text/csv" },
  archive: { ending: "archive.jsonl", type: "application/jsonl" },
  twins: { ending: "twins.jsonl", type: "application/jsonl" },
  "study-jsonl": { ending: "study.jsonl", type: "application/jsonl" },
  "study-csv": { ending: "study.csv", type: "text/csv" },
  "study-stepwise": { ending: "stepwise.jsonl", type: "application/jsonl" },
};

const CHUNK_CHARACTERS = 64_000;
/** At four bytes each, still within a file system's 255. */
const MAX_STEM_CHARACTERS = 50;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}._]*/gu;

/** Only the words of a name, so that nothing in it can mean anything to a header or a folder. */
export function dispositionOf(subject: string, ending: string): string {
  const words = subject.match(WORD)?.join("-") ?? "tomscope";
  const name = `${[...words].slice(0, MAX_STEM_CHARACTERS).join("")}-${ending}`;
  const plain = name.replace(/[^\w.-]/gu, "_");
  const exact = plain === name ? "" : `; filename*=UTF-8''${encodeURIComponent(name)}`;
  return `attachment; filename="${plain}"${exact}`;
}

/** Reads no further ahead than the client does. `Readable.toWeb` would queue thousands of pieces. */
function bytesOf(pieces: AsyncIterable<string>): ReadableStream<Uint8Array> {
  const iterator = pieces[Symbol.asyncIterator]();
  let isCancelled = false;
  return new ReadableStream({
    async pull(controller) {
      // The store's driver never waits, so other requests get a turn only if they are given one.
      await nextTurn();
      let text = "";
      let isDone = false;
      while (!isDone && text.length < CHUNK_CHARACTERS) {
        const { done = false, value } = await iterator.next();
        isDone = done;
        text += value ?? "";
      }
      if (isCancelled) return;
      controller.enqueue(Buffer.from(text));
      if (isDone) controller.close();
    },
    async cancel() {
      isCancelled = true;
      await iterator.return?.();
    },
  });
}

/** The file is named after its `subject`, such as a run's name. */
export function downloadReply(
  pieces: AsyncIterable<string>,
  format: Download,
  subject = "tomscope",
): Response {
  const { ending, type } = DOWNLOADS[format];
  return new Response(bytesOf(pieces), {
    headers: {
      "content-type": `${type}; charset=utf-8`,
      "content-disposition": dispositionOf(subject, ending),
    },
  });
}
