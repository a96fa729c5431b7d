import { setTimeout as sleep } from "node:timers/promises";
import { readArchive } from "#lib/formats/archive/archive.ts";
import type { ArchiveEntry } from "#lib/formats/archive/archive-entry.ts";
import type { InputFile } from "#lib/formats/format.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { restoreRevisions } from "#lib/server/labels/stored-revision.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import type { Staging } from "./staging.ts";

type LabelEntry = Extract<ArchiveEntry, { kind: "label" }>;

// A batch holds the write lock, for which somebody's label may be waiting.
export const BATCH_LABELS = 500;
const BATCH_CHARACTERS = 2_000_000;
/** Longer than the interval at which another process asks for the write lock, so that it gets it. */
const PAUSE_MS = 5;

class Batch {
  #entries: LabelEntry[] = [];
  #characters = 0;

  add(entry: LabelEntry): void {
    this.#entries.push(entry);
    this.#characters += JSON.stringify(entry).length;
  }

  get isFull(): boolean {
    return this.#entries.length >= BATCH_LABELS || this.#characters >= BATCH_CHARACTERS;
  }

  take(): LabelEntry[] {
    this.#characters = 0;
    return this.#entries.splice(0);
  }
}

async function tracesOf(db: Db, entries: LabelEntry[]) {
  const traces = await db.$queryRaw<{ id: string; seq: bigint; runId: string }[]>`
    SELECT id, seq, runId FROM Trace WHERE id IN ${listOf(entries.map(({ trace }) => trace))}`;
  return new Map(traces.map(({ id, seq, runId }) => [id, { seq: Number(seq), runId }]));
}

async function withoutStored(db: Db, entries: LabelEntry[]): Promise<LabelEntry[]> {
  const ids = listOf(entries.map(({ revisionId }) => revisionId));
  const stored = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM LabelRevision WHERE id IN ${ids}`;
  const seen = new Set(stored.map(({ id }) => id));
  return entries.filter(({ revisionId }) => !seen.has(revisionId) && seen.add(revisionId));
}

function noSuchTrace(id: string): TomscopeError {
  return new TomscopeError("bad-file", `The archive has a label on ${id}, but no such trace.`);
}

/** Resolves to how many were new. */
async function writeLabels(tx: Db, entries: LabelEntry[]): Promise<number> {
  const fresh = await withoutStored(tx, entries);
  const traces = await tracesOf(tx, fresh);
  const revisions = fresh.map(({ kind: _kind, trace: id, ...revision }) => {
    const trace = traces.get(id);
    if (!trace) throw noSuchTrace(id);
    return { traceSeq: trace.seq, revision };
  });
  await restoreRevisions(tx, revisions);
  return fresh.length;
}

/**
 * Writes an archive's labels a batch at a time. Those of a staged run are hidden with it. Those
 * of a stored run would show at once, so they wait: one batch for the transaction that publishes,
 * and any others for a second reading of the file.
 */
export class LabelRestorer {
  readonly #read = new Batch();
  readonly #waiting = new Batch();
  #added = 0;
  #hasRest = false;

  constructor(
    private readonly store: Store,
    private readonly staging: Staging,
    /** The ids of the traces that stored runs will gain on publishing. */
    private readonly lateTraces: { has(id: string): boolean },
  ) {}

  get hasRest(): boolean {
    return this.#hasRest;
  }

  async add(entry: LabelEntry): Promise<void> {
    this.#read.add(entry);
    if (this.#read.isFull) await this.flush();
  }

  async flush(): Promise<void> {
    const { store, staging } = this;
    await staging.flush();
    const entries = await withoutStored(store.read, this.#read.take());
    const traces = await tracesOf(store.read, entries);
    const hidden: LabelEntry[] = [];
    for (const entry of entries) {
      const trace = traces.get(entry.trace);
      if (!trace && !this.lateTraces.has(entry.trace)) throw noSuchTrace(entry.trace);
      if (trace && staging.runs.has(trace.runId)) hidden.push(entry);
      else if (this.#waiting.isFull) this.#hasRest = true;
      else this.#waiting.add(entry);
    }
    if (hidden.length > 0) this.#added += await store.write((tx) => writeLabels(tx, hidden));
  }

  /** Resolves to how many have been new so far. */
  async publish(tx: Db): Promise<number> {
    return this.#added + (await writeLabels(tx, this.#waiting.take()));
  }

  /** Resolves to how many more were new. Doing it again after a crash completes it. */
  async mergeRest(file: InputFile): Promise<number> {
    const batch = new Batch();
    let added = 0;
    const merge = async (): Promise<void> => {
      added += await this.store.write((tx) => writeLabels(tx, batch.take()));
      await sleep(PAUSE_MS);
    };
    for await (const entry of readArchive(file)) {
      if (entry.kind === "label") batch.add(entry);
      if (batch.isFull) await merge();
    }
    await merge();
    return added;
  }
}
