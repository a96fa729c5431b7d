import { throwIfCancelled } from "#lib/models/cancellation.ts";
import type {
  GenerationHooks,
  GenerationRequest,
  Model,
  ScoringRequest,
} from "#lib/models/model.ts";
import type { Call } from "#lib/schema/call.ts";
import { type Failure, fromFailure, TomscopeError } from "#lib/schema/errors.ts";
import type { ModelFacts } from "#lib/schema/model.ts";
import {
  type Chunk,
  type ChunkReply,
  type ChunkResult,
  pinnedTo,
} from "#lib/schema/models/chunk.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { Store } from "#lib/server/store/store.ts";
import { ChunkQueue } from "./chunk-queue.ts";

/** One batch of a worker's. Requests that come together share a story, and stay together. */
const CHUNK_REQUESTS = 16;
/** A chunk that is not full goes once no request has come for this long. */
const GATHERING_MS = 50;
/** Enough work is kept open for so many, since some may join later. */
const FEWEST_WORKERS = 4;

type Answered = Exclude<ChunkResult, { error: Failure }>;

interface Asked {
  request: Chunk["requests"][number];
  settle(reply: Promise<ChunkReply>): void;
}

function unlessFailed<Result extends object>(result: Result | { error: Failure }): Result {
  if ("error" in result) throw fromFailure(result.error);
  return result;
}

async function unlessCancelled<Result>(
  work: Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  throwIfCancelled(signal);
  // Its own signal, since hundreds of listeners on one would look like a leak.
  const own = AbortSignal.any(signal ? [signal] : []);
  let hear = (): void => {};
  await new Promise<void>((resolve) => {
    hear = resolve;
    own.addEventListener("abort", hear);
    work.then(hear, hear);
  });
  own.removeEventListener("abort", hear);
  throwIfCancelled(signal);
  return work;
}

/** A model on the workers. To runs and probes it is one like any other, with many rows. */
class QueuedModel implements Model {
  readonly facts: ModelFacts;
  readonly canContinue: boolean;
  private gathered: Asked[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly queue: ChunkQueue,
    private readonly model: Chunk["model"],
    first: Answered,
    readonly width: number,
  ) {
    this.facts = first.facts;
    this.canContinue = first.canContinue;
  }

  async generate(request: GenerationRequest, hooks?: GenerationHooks): Promise<Call> {
    const reply = await this.ask(request, hooks?.signal);
    if (!("call" in reply)) throw new TomscopeError("model-failed", "A worker sent no text.");
    return { messages: request.messages, ...reply.call };
  }

  async score(request: ScoringRequest, signal?: AbortSignal): Promise<number[]> {
    const reply = await this.ask(request, signal);
    if (!("scores" in reply)) throw new TomscopeError("model-failed", "A worker sent no scores.");
    return reply.scores;
  }

  close(): Promise<void> {
    clearTimeout(this.timer);
    return this.queue.close();
  }

  private async ask(request: Asked["request"], signal?: AbortSignal): Promise<ChunkReply> {
    throwIfCancelled(signal);
    const reply = new Promise<ChunkReply>((settle) => this.gathered.push({ request, settle }));
    clearTimeout(this.timer);
    if (this.gathered.length === CHUNK_REQUESTS) this.send();
    else this.timer = setTimeout(() => this.send(), GATHERING_MS);
    return unlessFailed(await unlessCancelled(reply, signal));
  }

  private send(): void {
    const asked = this.gathered.splice(0);
    const chunk = { model: this.model, requests: asked.map(({ request }) => request) };
    const replies = this.queue.send(chunk).then((result) => this.repliesIn(unlessFailed(result)));
    for (const [place, { settle }] of asked.entries()) {
      settle(replies.then((all) => all[place] as ChunkReply));
    }
  }

  private repliesIn({ facts, replies }: Answered): ChunkReply[] {
    // An endpoint names its revision only once it has answered.
    if (facts.backend !== "onnx") this.facts.revision = facts.revision ?? this.facts.revision;
    if (facts.device === this.facts.device) return replies;
    throw new TomscopeError(
      "conflict",
      `One worker ran ${facts.model} on ${this.facts.device}, and another on ${facts.device}. Start a run on the device cpu.`,
    );
  }
}

/** The first worker to load the model fixes its revision and precision for all. */
export async function openQueuedModel(
  store: Store,
  url: string,
  model: Chunk["model"],
  { signal, onProgress }: WorkHooks,
): Promise<Model> {
  const queue = await ChunkQueue.open(store, url, (activity) =>
    onProgress({ activity, done: 0, total: null, unit: "traces" }),
  );
  try {
    const first = unlessFailed(await unlessCancelled(queue.send({ model, requests: [] }), signal));
    const workers = Math.max((await queue.countWorkers()) ?? 0, FEWEST_WORKERS);
    return new QueuedModel(queue, pinnedTo(first.facts, model), first, workers * CHUNK_REQUESTS);
  } catch (error) {
    await queue.close();
    throw error;
  }
}
