import type { Call, Message } from "#lib/schema/call.ts";
import type { ModelFacts, Sampling } from "#lib/schema/model.ts";

export interface GenerationRequest {
  messages: Message[];
  /** The start of the reply. Only for a model that `canContinue`. */
  prefill: string | null;
  /** Generation ends after the first of these outside `<think>`. It stays in the output. */
  stopAfter: string[];
  sampling: Sampling;
  seed: number;
}

export interface GenerationHooks {
  /** Aborting rejects with a `cancelled` error. */
  signal?: AbortSignal;
  /** The pieces, joined, equal the output. */
  onText?: (text: string) => void;
}

/** Plain text, with no chat template. A continuation brings its own leading space. */
export interface ScoringRequest {
  context: string;
  continuations: string[];
}

/** What a strategy needs of any backend. */
export interface Model {
  readonly facts: ModelFacts;
  /** Whether it can carry on from a given start of its reply. */
  readonly canContinue: boolean;
  /** How many replies it can write at once. An endpoint does not say. */
  readonly width?: number;
  generate(request: GenerationRequest, hooks?: GenerationHooks): Promise<Call>;
  /** Each continuation's log-likelihood. A backend that has none rejects with `model-unavailable`. */
  score(request: ScoringRequest, signal?: AbortSignal): Promise<number[]>;
  close(): Promise<void>;
}

export interface Embedder {
  readonly facts: ModelFacts;
  /** Vectors of length 1. */
  embed(texts: string[]): Promise<number[][]>;
  close(): Promise<void>;
}
