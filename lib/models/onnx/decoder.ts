import { DynamicCache, ones, type PreTrainedModel, Tensor } from "@huggingface/transformers";
import {
  cacheFromOutputs,
  canTruncate,
  disposeCache,
  type KeyValueCache,
  truncated,
} from "./key-value-cache.ts";
import { sumLikelihoods } from "./sum-likelihoods.ts";

/**
 * Rounding depends on how many tokens go through the network together. Prompts are therefore always
 * cut at multiples of this, and only whole chunks are reused, so that the scores are the same to the
 * bit whatever was asked before. It also bounds the logits of an export that scores every position.
 */
export const CHUNK_TOKENS = 32;
/** On SwiftShader, ONNX Runtime 1.30 gives wrong scores for 32 tokens at once, with no error. */
const WEBGPU_CHUNK_TOKENS = 16;

/** Feeds one sequence at a time through a network, keeping its key-value cache between prompts. */
export class Decoder {
  private cache: KeyValueCache = {};
  private cachedCount = 0;
  /** The start of the cached sequence that went in as whole chunks. */
  private reusable: number[] = [];
  private readonly chunkLength: number;

  constructor(private readonly network: PreTrainedModel) {
    const onGpu = network.sessions.model.config.device === "webgpu";
    this.chunkLength = onGpu ? WEBGPU_CHUNK_TOKENS : CHUNK_TOKENS;
  }

  /** Begins a sequence, and returns the scores of the token after the prompt. */
  async start(prompt: number[], beforeChunk?: () => Promise<void>): Promise<Float32Array> {
    // The last token always runs, since its scores are not kept.
    const shared = sharedLength(this.reusable, prompt.slice(0, -1));
    this.rewindTo(shared - (shared % this.chunkLength));
    for (;;) {
      await beforeChunk?.();
      const chunk = prompt.slice(this.cachedCount, this.cachedCount + this.chunkLength);
      const logits = await this.feed(chunk);
      if (chunk.length === this.chunkLength) this.reusable.push(...chunk);
      if (this.cachedCount === prompt.length) return logits;
    }
  }

  /** Adds a token, and returns the scores of the one after it. */
  next(token: number): Promise<Float32Array> {
    return this.feed([token]);
  }

  /** The log-likelihood of each continuation of a context. */
  async likelihoods(
    context: number[],
    continuations: number[][],
    beforeChunk?: () => Promise<void>,
  ): Promise<number[]> {
    const first = await this.start(context, beforeChunk);
    return sumLikelihoods(first, continuations, this.chunkLength, {
      returnToContext: () => this.returnTo(context),
      feed: async (tokens) => {
        await beforeChunk?.();
        return this.feed(tokens, tokens.length);
      },
    });
  }

  /** Frees the cache. */
  forget(): void {
    this.replaceCache({}, 0);
    this.reusable = [];
  }

  /** Drops whatever was fed after the prompt. */
  private async returnTo(prompt: number[]): Promise<void> {
    if (this.cachedCount === prompt.length) return;
    if (!canTruncate(this.cache, this.cachedCount)) await this.start(prompt);
    else this.replaceCache(truncated(this.cache, prompt.length), prompt.length);
  }

  private rewindTo(tokenCount: number): void {
    const kept = canTruncate(this.cache, this.cachedCount) ? tokenCount : 0;
    this.replaceCache(kept > 0 ? truncated(this.cache, kept) : {}, kept);
    this.reusable.length = kept;
  }

  /** Returns the scores after each of the last `kept` tokens, end to end. */
  private async feed(tokens: number[], kept = 1): Promise<Float32Array> {
    const total = this.cachedCount + tokens.length;
    const outputs = await this.network.forward({
      input_ids: new Tensor("int64", BigInt64Array.from(tokens, BigInt), [1, tokens.length]),
      attention_mask: ones([1, total]),
      past_key_values: this.cachedCount > 0 ? new DynamicCache(this.cache) : null,
      num_logits_to_keep: new Tensor("int64", [BigInt(kept)], []),
    });
    this.replaceCache(cacheFromOutputs(outputs), total);
    return lastPositions(outputs.logits, kept);
  }

  private replaceCache(cache: KeyValueCache, tokenCount: number): void {
    disposeCache(this.cache);
    this.cache = cache;
    this.cachedCount = tokenCount;
  }
}

export function sharedLength(first: number[], second: number[]): number {
  const difference = first.findIndex((token, index) => token !== second[index]);
  return difference === -1 ? first.length : difference;
}

/** From [1, positions, vocabulary], in 32 or 16 bits. */
function lastPositions(logits: Tensor, count: number): Float32Array {
  const length = count * (logits.dims.at(-1) as number);
  const last = new Tensor(logits.type, logits.data.slice(-length), [length]);
  logits.dispose();
  return last.to("float32").data as Float32Array;
}
