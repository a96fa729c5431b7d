import { type Failure, toFailure } from "#lib/schema/errors.ts";
import { type Assignment, MOST_UNSKIPS, type StudyBrief } from "#lib/schema/study/annotation.ts";
import type { AnnotationCalls } from "./calls/annotation.ts";
import { withinTimeout } from "./within-timeout.ts";

/** As many as the server allows: they are what can be labelled while it is away. */
const TRACES_TO_HOLD = 5;

type Receipt = Pick<Assignment, "own" | "feedback">;
type QueueCalls = Pick<AnnotationCalls, "fillQueue" | "getQueued" | "skipAssignment">;

export interface QueueState {
  /** `null` until the server has first answered. */
  study: StudyBrief | null;
  /** All that this tab has loaded, by position. */
  loaded: ReadonlyMap<number, Assignment>;
  /** The positions that the server last said were held. Some may be labelled by now. */
  held: number[];
  othersHold: boolean;
  isFilling: boolean;
  /** Why the last attempt to get traces failed. */
  failure: Failure | null;
}

/** Replies can overtake each other, so the later revision is kept, whichever came last. */
function merged(known: Assignment, arrived: Assignment): Assignment {
  const isNewer = (arrived.own?.createdAt ?? "") > (known.own?.createdAt ?? "");
  const { own, feedback } = isNewer ? arrived : known;
  return { ...known, own, feedback };
}

/** One annotator's traces in one study, loaded ahead of need. */
export class AnnotationQueue {
  private readonly listeners = new Set<() => void>();
  private readonly unsentSkips = new Set<string>();
  private readonly unsentUnskips = new Map<string, Assignment>();
  private isOutOfDate = false;
  private state: QueueState = {
    study: null,
    loaded: new Map(),
    held: [],
    othersHold: false,
    isFilling: false,
    failure: null,
  };

  constructor(
    private readonly calls: QueueCalls,
    readonly studyId: string,
  ) {}

  readonly getState = (): QueueState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Tops up what is held, and keeps it from lapsing. Calls during a request share one more. */
  async fill(): Promise<void> {
    this.isOutOfDate = true;
    if (this.state.isFilling) return;
    this.update({ isFilling: true });
    try {
      while (this.isOutOfDate) {
        this.isOutOfDate = false;
        await withinTimeout(() => this.sendSkips());
        await this.take();
      }
      this.update({ isFilling: false });
    } catch (error) {
      this.update({ isFilling: false, failure: toFailure(error) });
    }
  }

  async load(position: number): Promise<void> {
    const assignment = await withinTimeout(() => this.calls.getQueued(this.studyId, position));
    this.update({ loaded: this.with([assignment]) });
  }

  /** For when its label may have changed elsewhere. If that fails, a stale edit is still refused. */
  async reload(position: number): Promise<void> {
    await this.load(position).catch(() => {});
    await this.fill();
  }

  noteStored(position: number, receipt: Receipt): void {
    const known = this.state.loaded.get(position);
    if (known) this.update({ loaded: this.with([{ ...known, ...receipt }]) });
    void this.fill();
  }

  skip(assignment: Assignment): void {
    this.unsentUnskips.delete(assignment.id);
    this.unsentSkips.add(assignment.id);
    this.update({ loaded: this.with([assignment]) });
    void this.fill();
  }

  /** It counts as held at once, and as skipped again if the server has no seat for it. */
  unskip(assignment: Assignment): void {
    this.unsentSkips.delete(assignment.id);
    this.unsentUnskips.set(assignment.id, assignment);
    this.update({ loaded: this.with([assignment]), held: this.withUnskipped(this.state.held) });
    void this.fill();
  }

  private async take(): Promise<void> {
    const asked = [...this.unsentUnskips.values()].slice(0, MOST_UNSKIPS);
    const ids = asked.map(({ id }) => id);
    const { held, ...standing } = await withinTimeout(() =>
      this.calls.fillQueue(this.studyId, TRACES_TO_HOLD, ids),
    );
    for (const id of ids) this.unsentUnskips.delete(id);
    const positions = held.map(({ position }) => position);
    const refused = asked
      .filter(({ position }) => !positions.includes(position))
      .map((assignment) => ({ ...assignment, isSkipped: true }));
    const loaded = this.with([...refused, ...held]);
    this.update({ ...standing, loaded, held: this.withUnskipped(positions), failure: null });
  }

  private withUnskipped(held: number[]): number[] {
    const unskipped = [...this.unsentUnskips.values()].map(({ position }) => position);
    return [...new Set([...held, ...unskipped])].sort((one, other) => one - other);
  }

  /** What the server has yet to hear outranks what it last said. */
  private isSkipped({ id, isSkipped }: Assignment): boolean {
    return this.unsentSkips.has(id) || (isSkipped && !this.unsentUnskips.has(id));
  }

  private async sendSkips(): Promise<void> {
    for (const id of this.unsentSkips) {
      await this.calls.skipAssignment(id);
      this.unsentSkips.delete(id);
    }
  }

  private with(arrivals: Assignment[]): QueueState["loaded"] {
    const loaded = new Map(this.state.loaded);
    for (const arrived of arrivals) {
      const known = loaded.get(arrived.position);
      const latest = known ? merged(known, arrived) : arrived;
      loaded.set(arrived.position, { ...latest, isSkipped: this.isSkipped(arrived) });
    }
    return loaded;
  }

  private update(change: Partial<QueueState>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }
}
