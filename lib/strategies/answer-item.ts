import type { GenerationHooks, Model } from "#lib/models/model.ts";
import type { Call } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import type { Sampling } from "#lib/schema/model.ts";
import type { Strategy } from "./strategy.ts";

export interface AnswerOptions extends GenerationHooks {
  model: Model;
  strategy: Strategy;
  sampling: Sampling;
  seed: number;
  /** Heard before each call's text. */
  onCall?: (prompt: Pick<Call, "messages" | "prefill">) => void;
}

/** Puts one item to a model, and returns the calls that make up the trace. */
export function answerItem(item: Item, options: AnswerOptions): Promise<Call[]> {
  const { model, strategy, sampling, seed, signal, onCall, onText } = options;
  // Field by field, so that the gold answer cannot reach a prompt.
  const question = { story: item.story, question: item.question, choices: item.choices };
  const { trained } = model.facts;
  return strategy.ask(question, {
    canContinue: model.canContinue,
    promptStyle: trained?.strategy === strategy.name ? trained.prompt : "full",
    reply(prompt) {
      onCall?.({ messages: prompt.messages, prefill: prompt.prefill });
      return model.generate({ ...prompt, sampling, seed }, { signal, onText });
    },
  });
}
