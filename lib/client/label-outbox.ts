import { type ErrorCode, type Failure, toFailure } from "#lib/schema/errors.ts";
import type { LabelRequest, LabelRevision } from "#lib/schema/label.ts";
import { type KeyValueStore, OutboxStorage, type PendingLabel } from "./label-outbox-storage.ts";
import { withinTimeout } from "./within-timeout.ts";

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 8000;
const SCREEN_LAG_MS = 5000;
const WORTH_RETRYING: ErrorCode[] = [
  "unreachable",
  "store-unavailable",
  "cancelled",
  "unauthenticated",
];

/** All that one person says about one trace. */
export type LabelContent = Pick<LabelRevision, "label" | "note" | "marks" | "tags">;

export const NO_LABEL: LabelContent = { label: null, note: null, marks: [], tags: [] };

/** Whose label, of which trace. */
export type Subject = Pick<PendingLabel, "traceId" | "annotator" | "queued" | "rulingIn">;

type StoredLabel = LabelContent & { revisionId: string | null };

export type SaveState = "saved" | "saving" | "unsaved";

export interface OutboxState {
  /** Oldest first. */
  pending: PendingLabel[];
  /** Why sending fails for now. The outbox keeps trying. */
  trouble: Failure | null;
  survivesReload: boolean;
}

interface OutboxParts {
  openStore: () => KeyValueStore;
  /** Resolves once the screens have the stored revision, so that none falls back to an older one. */
  send: (subject: Subject, request: LabelRequest, signal: AbortSignal) => Promise<unknown>;
}

export function revisionsOf(pending: PendingLabel[], subject: Subject): PendingLabel[] {
  return pending.filter(
    ({ traceId, annotator, rulingIn }) =>
      traceId === subject.traceId &&
      annotator === subject.annotator &&
      rulingIn === subject.rulingIn,
  );
}

function placeAfter({ traceId, annotator, rulingIn }: Subject, revisionId?: string | null): string {
  return JSON.stringify([traceId, annotator, rulingIn, revisionId]);
}

export function saveStateOf(pending: PendingLabel[], trouble: Failure | null): SaveState {
  if (pending.length === 0) return "saved";
  return trouble || pending.some(({ refusal }) => refusal) ? "unsaved" : "saving";
}

/** What to call them, in the singular. */
export function nounOf(pending: PendingLabel[]): "ruling" | "label" {
  return pending.every(({ rulingIn }) => rulingIn) ? "ruling" : "label";
}

/** `crypto.randomUUID` is missing on plain http, which is how a lab's server is often reached. */
function newRevisionId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function contentOf({ label, note, marks, tags }: LabelContent): LabelContent {
  return { label, note, marks, tags };
}

/**
 * Keeps labels in the browser until the server has acknowledged them. Tabs need no lock: both may
 * send a revision, and the server stores it once, by its id.
 */
export class LabelOutbox {
  private readonly storage: OutboxStorage;
  private readonly listeners = new Set<() => void>();
  private readonly failedAttempts = new Map<string, number>();
  /** What this tab has just had stored, under the revision that each replaced. */
  private readonly successors = new Map<string, PendingLabel>();
  private state: OutboxState;
  private trouble: Failure | null = null;
  private isSending = false;
  private retryDelay = FIRST_RETRY_MS;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly parts: OutboxParts) {
    this.storage = new OutboxStorage(parts.openStore);
    this.state = this.readState();
  }

  readonly getState = (): OutboxState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /**
   * Changes part of a label. `stored` is the annotator's latest revision on the server, and
   * `seconds` their time on the trace so far.
   */
  put(
    subject: Subject,
    stored: StoredLabel | undefined,
    change: Partial<LabelContent>,
    seconds: number | null = null,
  ): void {
    const latest =
      revisionsOf(this.storage.list(), subject).at(-1) ?? this.caughtUp(subject, stored);
    const before = contentOf(latest ?? NO_LABEL);
    const after = contentOf({ ...before, ...change });
    if (JSON.stringify(after) !== JSON.stringify(before)) {
      this.enqueue(subject, { ...after, seconds, parent: latest?.revisionId ?? null });
    }
    void this.flush();
  }

  /** After a refusal: sends the author's last word again, over whatever it conflicted with. */
  insist(subject: Subject): void {
    const revisions = revisionsOf(this.storage.list(), subject);
    const [first] = revisions;
    const last = revisions.at(-1);
    if (!first || !last) return;
    const parent = first.refusal?.code === "conflict" ? undefined : first.parent;
    this.enqueue(subject, { ...contentOf(last), seconds: last.seconds, parent });
    for (const revision of revisions) this.storage.remove(revision);
    void this.flush();
  }

  discard(subject: Subject): void {
    for (const revision of revisionsOf(this.storage.list(), subject)) this.storage.remove(revision);
    this.publish();
  }

  /** Reads the storage again, and sends what can be sent. */
  async flush(): Promise<void> {
    this.publish();
    if (this.isSending) return;
    this.isSending = true;
    clearTimeout(this.retryTimer);
    for (let next = this.nextToSend(); next; next = this.nextToSend()) {
      this.trouble = await this.deliver(next);
      this.publish();
      if (this.trouble) break;
    }
    this.isSending = false;

    if (this.trouble) this.retryTimer = setTimeout(() => this.flush(), this.retryDelay);
    this.retryDelay = this.trouble
      ? Math.min(this.retryDelay * 2, LONGEST_RETRY_MS)
      : FIRST_RETRY_MS;
  }

  private noteStored(revision: PendingLabel): void {
    const place = placeAfter(revision, revision.parent);
    this.successors.set(place, revision);
    // Later, a screen that shows an older label is right: the run was deleted and imported again.
    setTimeout(() => this.successors.delete(place), SCREEN_LAG_MS);
  }

  /** A screen learns of an acknowledgement a moment late, and a key may be pressed before it does. */
  private caughtUp(subject: Subject, stored: StoredLabel | undefined): StoredLabel | undefined {
    const next = this.successors.get(placeAfter(subject, stored?.revisionId));
    return next ? this.caughtUp(subject, next) : stored;
  }

  private enqueue(
    subject: Subject,
    content: LabelContent & Pick<PendingLabel, "seconds" | "parent">,
  ): void {
    this.storage.write({
      traceId: subject.traceId,
      annotator: subject.annotator,
      queued: subject.queued,
      rulingIn: subject.rulingIn,
      ...content,
      revisionId: newRevisionId(),
      order: (this.storage.list().at(-1)?.order ?? 0) + 1,
      refusal: null,
    });
  }

  /** A revision waits for its parent. One that keeps failing lets the others go first. */
  private nextToSend(): PendingLabel | undefined {
    const pending = this.storage.list();
    const waiting = new Set(pending.map(({ revisionId }) => revisionId));
    const failures = ({ revisionId }: PendingLabel) => this.failedAttempts.get(revisionId) ?? 0;
    return pending
      .filter(({ parent, refusal }) => !refusal && !(parent && waiting.has(parent)))
      .sort((a, b) => failures(a) - failures(b))[0];
  }

  /** Returns the failure, if it is one that may pass. */
  private async deliver(pending: PendingLabel): Promise<Failure | null> {
    const { revisionId, parent, seconds } = pending;
    const request = { ...contentOf(pending), revisionId, parent, seconds: seconds ?? undefined };
    try {
      await withinTimeout((signal) => this.parts.send(pending, request, signal));
      this.noteStored(pending);
      this.storage.remove(pending);
    } catch (error) {
      const failure = toFailure(error);
      if (WORTH_RETRYING.includes(failure.code)) {
        this.failedAttempts.set(revisionId, (this.failedAttempts.get(revisionId) ?? 0) + 1);
        return failure;
      }
      // Another tab may have settled it meanwhile.
      const isStillPending = this.storage.list().some((other) => other.revisionId === revisionId);
      if (isStillPending) this.storage.write({ ...pending, refusal: failure });
    }
    return null;
  }

  private readState(): OutboxState {
    const { survivesReload } = this.storage;
    return { pending: this.storage.list(), trouble: this.trouble, survivesReload };
  }

  private publish(): void {
    if (!this.nextToSend()) this.trouble = null;
    this.state = this.readState();
    for (const listener of this.listeners) listener();
  }
}
