import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import pLimit, { type LimitFunction } from "p-limit";
import type { Model } from "#lib/models/model.ts";
import { type OpenOptions, openModel } from "#lib/models/open-model.ts";
import { type Chunk, pinnedTo } from "#lib/schema/models/chunk.ts";

type Wanted = Chunk["model"];

interface Held {
  identity: unknown;
  model: Model;
  limit: LimitFunction;
}

/** A folder may be exported to again, and need not name a revision. */
function weightsChangedAt(model: string): number[] {
  const graphs = path.join(model, "onnx");
  if (!existsSync(graphs)) return [];
  return readdirSync(graphs).map((file) => statSync(path.join(graphs, file)).ctimeMs);
}

function identityOf({ request, endpoint, revision }: Wanted): unknown {
  const { model, device, precision } = request;
  return endpoint
    ? [model, endpoint]
    : [model, device, precision, revision, weightsChangedAt(model)];
}

/** Keeps a worker's one model loaded. Chunks of that model overlap, and another's wait for them. */
export class HeldModel {
  private held: Held | null = null;
  private readonly users = new Set<Promise<unknown>>();
  private readonly inTurn = pLimit(1);

  constructor(private readonly options: Omit<OpenOptions, "endpoint">) {}

  /** A job's first chunk `isOpening`: it finds out what the model's name stands for now. */
  async use<Result>(
    wanted: Wanted,
    isOpening: boolean,
    work: (held: Held) => Promise<Result>,
  ): Promise<Result> {
    const { working } = await this.inTurn(async () => {
      const isHeld = !isOpening && isDeepStrictEqual(this.held?.identity, identityOf(wanted));
      const held = (isHeld && this.held) || (await this.load(wanted));
      if (wanted.endpoint) held.limit.concurrency = wanted.concurrency;
      const working = work(held);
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
    await this.close();
    const { request, endpoint, revision } = wanted;
    const model = await openModel(request, { ...this.options, endpoint, revision });
    const identity = identityOf(pinnedTo(model.facts, wanted));
    this.held = { identity, model, limit: pLimit(Number.POSITIVE_INFINITY) };
    return this.held;
  }
}
