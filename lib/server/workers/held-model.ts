import { isDeepStrictEqual } from "node:util";
import pLimit, { type LimitFunction } from "p-limit";
import type { Model } from "#lib/models/model.ts";
import { type OpenOptions, openModel } from "#lib/models/open-model.ts";
import type { Chunk } from "#lib/schema/chunk.ts";

type Wanted = Chunk["model"];

interface Held {
  wanted: Wanted;
  model: Model;
  limit: LimitFunction;
}

/** A run's later chunks name the revision and precision that its first one left open. */
function serves({ wanted, model: { facts } }: Held, other: Wanted): boolean {
  const request = { ...wanted.request, precision: facts.precision };
  const pinned = { ...wanted, request, revision: facts.revision };
  return isDeepStrictEqual(other, wanted) || isDeepStrictEqual(other, pinned);
}

/** Keeps a worker's one model loaded. Chunks of that model overlap, and another's wait for them. */
export class HeldModel {
  private held: Held | null = null;
  private readonly users = new Set<Promise<unknown>>();
  private readonly inTurn = pLimit(1);

  constructor(private readonly options: Omit<OpenOptions, "endpoint">) {}

  async use<Result>(wanted: Wanted, work: (held: Held) => Promise<Result>): Promise<Result> {
    const { working } = await this.inTurn(async () => {
      const working = work(await this.load(wanted));
      this.users.add(working);
      return { working };
    });
    return working.finally(() => this.users.delete(working));
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.users);
    await this.held?.model.close();
    this.held = null;
  }

  private async load(wanted: Wanted): Promise<Held> {
    if (this.held && serves(this.held, wanted)) return this.held;
    await this.close();
    const { request, endpoint, revision, concurrency } = wanted;
    const model = await openModel(request, { ...this.options, endpoint, revision });
    this.held = { wanted, model, limit: pLimit(endpoint ? concurrency : Number.POSITIVE_INFINITY) };
    return this.held;
  }
}
