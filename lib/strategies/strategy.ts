import type { GenerationRequest } from "#lib/models/model.ts";
import type { Call } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import type { PromptStyle } from "#lib/schema/training/trained.ts";

type Prompt = Pick<GenerationRequest, "messages" | "prefill" | "stopAfter">;

/** A model with its sampling and seed already chosen. */
export interface Respondent {
  readonly canContinue: boolean;
  /** `brief` where the model was trained so, for the strategy that is asking. */
  readonly promptStyle?: PromptStyle;
  reply(prompt: Prompt): Promise<Call>;
  score(context: string, continuations: string[]): Promise<number[]>;
}

/** A way of asking. It never sees the gold answer. */
export interface Strategy {
  readonly name: string;
  readonly title: string;
  /** One plain sentence, for forms and help. */
  readonly description: string;
  /** Raised whenever the prompt changes, since runs under two prompts are not one experiment. */
  readonly promptVersion: number;
  /** Code works out the answer from what the model gives. */
  readonly isHybrid?: true;
  ask(item: Omit<Item, "answer">, respondent: Respondent): Promise<Call[]>;
}
