import { describeIssue, TomscopeError } from "#lib/schema/errors.ts";
import type { InputFile } from "../format.ts";
import { readJsonLines } from "../json/json-lines.ts";
import {
  ARCHIVE_FORMAT,
  ARCHIVE_VERSION,
  ArchiveEntry,
  ArchiveFooter,
  ArchiveHeader,
} from "./archive-entry.ts";

/** JSON Lines between a header and a footer. The footer tells a whole archive from a cut one. */
export async function* writeArchive(entries: AsyncIterable<ArchiveEntry>): AsyncIterable<string> {
  yield `${JSON.stringify({ format: ARCHIVE_FORMAT, version: ARCHIVE_VERSION })}\n`;
  let count = 0;
  for await (const entry of entries) {
    yield `${JSON.stringify(entry)}\n`;
    count += 1;
  }
  yield `${JSON.stringify({ kind: "end", entries: count })}\n`;
}

export async function isArchive(file: InputFile): Promise<boolean> {
  try {
    for await (const { value } of readJsonLines(file))
      return ArchiveHeader.safeParse(value).success;
  } catch {
    // Not JSON Lines at all. The reader of whatever it is will say what is wrong with it.
  }
  return false;
}

/** Keeps track of ids, so that each entry is new and belongs to one that came before it. */
class References {
  readonly #seen = new Set<string>();

  faultIn(entry: ArchiveEntry): string | null {
    if ("dataset" in entry && !this.#seen.has(`dataset ${entry.dataset}`)) {
      return `dataset ${entry.dataset} does not come before it`;
    }
    if ("run" in entry && !this.#seen.has(`run ${entry.run}`)) {
      return `run ${entry.run} does not come before it`;
    }
    if (entry.kind === "study-item" && !this.#seen.has(`study ${entry.study}`)) {
      return `study ${entry.study} does not come before it`;
    }
    if (entry.kind !== "dataset" && entry.kind !== "run" && entry.kind !== "study") return null;
    const key = `${entry.kind} ${entry.id}`;
    if (this.#seen.has(key)) return `${key} comes twice`;
    this.#seen.add(key);
    return null;
  }
}

export async function* readArchive(file: InputFile): AsyncIterable<ArchiveEntry> {
  const references = new References();
  let hasHeader = false;
  let count = 0;
  let promised: number | null = null;

  function refuse(line: number, cause: string): never {
    throw new TomscopeError("bad-file", `${file.name}, line ${line}: ${cause}.`);
  }

  for await (const { line, value } of readJsonLines(file)) {
    if (!hasHeader) {
      const { version } = ArchiveHeader.parse(value);
      if (version > ARCHIVE_VERSION)
        refuse(line, "a newer tomscope wrote this archive. Update tomscope");
      hasHeader = true;
      continue;
    }
    const footer = ArchiveFooter.safeParse(value);
    if (footer.success) {
      promised = footer.data.entries;
      continue;
    }
    const entry = ArchiveEntry.safeParse(value);
    if (!entry.success) refuse(line, describeIssue(entry.error));
    const fault = references.faultIn(entry.data);
    if (fault) refuse(line, fault);
    count += 1;
    yield entry.data;
  }
  if (promised !== count) {
    throw new TomscopeError(
      "bad-file",
      `${file.name}: the archive has been cut off or has lost lines. Export or copy it again.`,
    );
  }
}
