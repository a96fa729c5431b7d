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

/** What a strategy needs of any backend. */
export interface Model {
  readonly facts: ModelFacts;
  /** Whether it can carry on from a given start of its reply. */
  readonly canContinue: boolean;
  generate(request: GenerationRequest, hooks?: GenerationHooks): Promise<Call>;
  close(): Promise<void>;
}
