import { totalmem } from "node:os";
import { setImmediate as letOthersRun } from "node:timers/promises";
import type { PreTrainedModel } from "@huggingface/transformers";
import { throwIfCancelled } from "#lib/models/cancellation.ts";
import { CHUNK_TOKENS } from "../decoder.ts";
import type { Engine, Generation } from "../engine.ts";
import { sumLikelihoods } from "../sum-likelihoods.ts";
import { type Feed, feedRows, type Layout } from "./feed-rows.ts";
import { bytesPerToken, RowCache, roundedUp } from "./row-cache.ts";
import { reusableLength, WaitingList } from "./waiting-list.ts";

const ROWS = 16;
const CACHE_BYTES = Math.min(4e9, totalmem() / 6, (process.constrainedMemory() || Infinity) / 6);

interface Request extends Omit<Generation, "choose"> {
  /** Returns the next token, or `null` when the row is no longer needed. */
  hear(logits: Float32Array, row: number): number | null | Promise<null>;
  resolve(): void;
  reject(error: unknown): void;
}

interface Active {
  request: Request;
  token: number;
}

const roomFor = ({ prompt, maxTokens }: Request): number => roundedUp(prompt.length + maxTokens);

/**
 * Generates several sequences in each pass over the weights. A finished row is refilled at once,
 * and a prompt starts from the longest beginning that any row holds.
 */
export class BatchEngine implements Engine {
  readonly rows = ROWS;
  private cache: RowCache;
  private readonly waiting = new WaitingList<Request>();
  /** By row. */
  private active: (Active | null)[] = [];
  private working: Promise<void> | null = null;

  constructor(
    readonly network: PreTrainedModel,
    private readonly layout: Layout,
    cacheBytes = CACHE_BYTES,
  ) {
    this.cache = new RowCache(network, ROWS, Math.floor(cacheBytes / bytesPerToken(network)));
  }

  generate({ choose, ...generation }: Generation): Promise<void> {
    return this.ask({ ...generation, hear: choose });
  }

  async likelihoods(prompt: number[], ends: number[][], signal?: AbortSignal): Promise<number[]> {
    const maxTokens = Math.max(0, ...ends.map(({ length }) => length));
    let totals: number[] = [];
    const hear = async (logits: Float32Array, row: number): Promise<null> => {
      totals = await sumLikelihoods(logits, ends, CHUNK_TOKENS, {
        returnToContext: () => this.cache.copy(row, row, prompt.length),
        feed: (tokens) => this.feedOne(row, tokens, tokens.length, signal),
      });
      return null;
    };
    await this.ask({ prompt, maxTokens, signal, hear });
    return totals;
  }

  async close(): Promise<void> {
    await this.working;
    await this.network.dispose();
  }

  private ask(request: Omit<Request, "resolve" | "reject">): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.requests.push({ ...request, resolve, reject });
      this.working ??= this.work();
    });
  }

  private async work(): Promise<void> {
    do {
      await letOthersRun();
      const free = this.active.includes(null) ? this.active.indexOf(null) : this.active.length;
      const next = free < ROWS && this.waiting.cheapest(this.cache.rows, this.longest());
      if (next && this.hasRoom(next, free)) await this.begin(next, free);
      else await this.step();
      while (this.active.at(-1) === null) this.active.pop();
    } while (this.active.length + this.waiting.requests.length > 0);
    this.working = null;
  }

  private longest(): number | null {
    const lengths = this.active.flatMap((one, row) => (one ? this.cache.row(row).length : []));
    return lengths.length > 0 ? Math.max(...lengths) : null;
  }

  /** Every row must be able to grow as long as the longest may. */
  private hasRoom(request: Request, row: number): boolean {
    const rooms = this.active.map((one) => (one ? roomFor(one.request) : 0));
    const needed = Math.max(this.active.length, row + 1) * Math.max(roomFor(request), ...rooms);
    return this.active.length === 0 || needed <= this.cache.places;
  }

  private async begin(request: Request, row: number): Promise<void> {
    const { prompt, signal } = request;
    this.waiting.remove(request);
    try {
      throwIfCancelled(signal);
      if (roomFor(request) > this.cache.places) {
        this.cache = new RowCache(this.network, ROWS, roomFor(request));
      }
      this.fit(row, prompt.length);
      this.adoptBeginning(prompt, row);
      const held = this.cache.row(row);
      let logits: Float32Array;
      do {
        const chunk = prompt.slice(held.length, held.length + CHUNK_TOKENS);
        logits = await this.feedOne(row, chunk, 1, signal, prompt.length);
        if (chunk.length === CHUNK_TOKENS) held.reusable.push(...chunk);
      } while (held.length < prompt.length);
      this.goOn(row, request, await request.hear(logits, row));
    } catch (error) {
      request.reject(error);
    }
  }

  /** An idle row is swapped in, so that what this one holds stays there for others. */
  private adoptBeginning(prompt: number[], row: number): void {
    const lengths = this.cache.rows.map((held) => reusableLength(held, prompt));
    const length = Math.max(...lengths);
    const source = lengths[row] === length ? row : lengths.indexOf(length);
    if (source !== row && !this.active[source]) this.cache.swap(source, row);
    this.cache.copy(this.active[source] ? source : row, row, length);
  }

  private async step(): Promise<void> {
    this.closeGaps();
    const batch = this.active as Active[];
    try {
      this.fit(0, (this.longest() ?? 0) + 1);
      const rows = await this.feed({
        first: 0,
        tokens: batch.map(({ token }) => [token]),
        kept: 1,
      });
      for (const [row, { request }] of batch.entries()) {
        await this.advance(row, request, rows[row] as Float32Array);
      }
    } catch (error) {
      for (const { request } of batch) request.reject(error);
      this.active = [];
    }
  }

  private async advance(row: number, request: Request, logits: Float32Array): Promise<void> {
    try {
      throwIfCancelled(request.signal);
      this.goOn(row, request, await request.hear(logits, row));
    } catch (error) {
      this.active[row] = null;
      request.reject(error);
    }
  }

  private goOn(row: number, request: Request, token: number | null): void {
    this.active[row] = token === null ? null : { request, token };
    if (token === null) request.resolve();
  }

  /** A pass takes adjacent rows. */
  private closeGaps(): void {
    for (let gap = this.active.indexOf(null); gap >= 0; gap = this.active.indexOf(null)) {
      const last = this.active.pop();
      if (!last) continue;
      this.cache.swap(gap, this.active.length);
      this.active[gap] = last;
    }
  }

  private fit(row: number, length: number): void {
    this.cache.fit(Math.max(length, this.longest() ?? 0), Math.max(this.active.length, row + 1));
  }

  private async feedOne(
    row: number,
    tokens: number[],
    kept: number,
    signal: AbortSignal | undefined,
    room = this.cache.row(row).length + tokens.length,
  ): Promise<Float32Array> {
    throwIfCancelled(signal);
    this.fit(row, room);
    const [logits] = await this.feed({ first: row, tokens: [tokens], kept });
    return logits as Float32Array;
  }

  private feed(feed: Feed): Promise<Float32Array[]> {
    return feedRows(this.network, this.layout, this.cache, feed);
  }
}
