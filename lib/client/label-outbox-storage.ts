import { z } from "zod";
import { Failure } from "#lib/schema/errors.ts";
import { LabelRequest, LabelRevision } from "#lib/schema/label.ts";

export const OUTBOX_PREFIX = "tomscope.outbox.";

/** A revision that the server has not yet acknowledged. */
export const PendingLabel = LabelRevision.pick({
  revisionId: true,
  annotator: true,
  label: true,
  note: true,
  marks: true,
  tags: true,
  seconds: true,
}).extend({
  /** In a study, the assignment's id: an annotator knows a trace by no other. */
  traceId: z.string(),
  /** Where the assignment is in its annotator's queue. `null` outside a study. */
  queued: z.object({ study: z.string(), position: z.number() }).nullable().default(null),
  /** The study in which this is the owner's ruling, and not their label. */
  rulingIn: z.string().optional(),
  parent: LabelRequest.shape.parent,
  /** Rises with each revision, whichever tab makes it. */
  order: z.number(),
  /** Why the server said no. A refused revision waits for its author to decide. */
  refusal: Failure.nullable(),
});
export type PendingLabel = z.infer<typeof PendingLabel>;

export type KeyValueStore = Pick<Storage, "length" | "key" | "getItem" | "setItem" | "removeItem">;

/** Each revision has a key of its own, so that one tab never overwrites what another has queued. */
export class OutboxStorage {
  /** What the browser would not keep, its storage being full or switched off. */
  private readonly inMemory = new Map<string, PendingLabel>();

  constructor(private readonly open: () => KeyValueStore) {}

  get survivesReload(): boolean {
    return this.inMemory.size === 0;
  }

  /** Oldest first. */
  list(): PendingLabel[] {
    const kept = this.attempt(readAll) ?? [];
    const onlyKept = kept.filter(({ revisionId }) => !this.inMemory.has(revisionId));
    return [...onlyKept, ...this.inMemory.values()].sort((a, b) => a.order - b.order);
  }

  write(pending: PendingLabel): void {
    this.inMemory.set(pending.revisionId, pending);
    this.attempt((store) => {
      store.setItem(OUTBOX_PREFIX + pending.revisionId, JSON.stringify(pending));
      this.inMemory.delete(pending.revisionId);
    });
  }

  remove({ revisionId }: PendingLabel): void {
    this.inMemory.delete(revisionId);
    this.attempt((store) => store.removeItem(OUTBOX_PREFIX + revisionId));
  }

  private attempt<Result>(use: (store: KeyValueStore) => Result): Result | undefined {
    try {
      return use(this.open());
    } catch {
      return undefined;
    }
  }
}

function readAll(store: KeyValueStore): PendingLabel[] {
  const keys = Array.from({ length: store.length }, (_, index) => store.key(index) ?? "");
  return keys
    .filter((key) => key.startsWith(OUTBOX_PREFIX))
    .flatMap((key) => parsePending(store.getItem(key)) ?? []);
}

/** `null` for a damaged entry, which must not hold up the others. */
export function parsePending(text: string | null): PendingLabel | null {
  try {
    return PendingLabel.parse(JSON.parse(text ?? ""));
  } catch {
    return null;
  }
}
