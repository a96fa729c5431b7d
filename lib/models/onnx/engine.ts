import type { PreTrainedModel } from "@huggingface/transformers";

export interface Generation {
  prompt: number[];
  maxTokens: number;
  /** Is given the scores of each next token. It returns the one chosen, or `null` to end. */
  choose(logits: Float32Array): number | null;
  signal?: AbortSignal;
}

/** Runs tokens through a network. It may be asked any number of things at once. */
export interface Engine {
  readonly network: PreTrainedModel;
  /** How many generations go on together. */
  readonly rows: number;
  generate(generation: Generation): Promise<void>;
  /** The log-likelihood of each continuation of a context. */
  likelihoods(
    context: number[],
    continuations: number[][],
    signal?: AbortSignal,
  ): Promise<number[]>;
  /** Waits for whatever has been asked, and frees the network. */
  close(): Promise<void>;
}
