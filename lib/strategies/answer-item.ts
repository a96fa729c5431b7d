import type { GenerationHooks, Model } from "#lib/models/model.ts";
import type { Call } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import type { Sampling } from "#lib/schema/model.ts";
import type { Respondent, Strategy } from "./strategy.ts";

export interface AnswerOptions extends GenerationHooks {
  model: Model;
  strategy: Strategy;
  sampling: Sampling;
  seed: number;
  /** Heard before each call's text. */
  onCall?: (prompt: Pick<Call, "messages" | "prefill">) => void;
}

export function respondentOf(options: Omit<AnswerOptions, "strategy">): Respondent {
  const { model, sampling, seed, signal, onCall, onText } = options;
  return {
    canContinue: model.canContinue,
    reply(prompt) {
      onCall?.({ messages: prompt.messages, prefill: prompt.prefill });
      return model.generate({ ...prompt, sampling, seed }, { signal, onText });
    },
    score: (context, continuations) => model.score({ context, continuations }, signal),
  };
}

/** Puts one item to a model, and returns the calls that make up the trace. */
export function answerItem(item: Item, options: AnswerOptions): Promise<Call[]> {
  const { model, strategy } = options;
  // Field by field, so that the gold answer cannot reach a prompt.
  const question = { story: item.story, question: item.question, choices: item.choices };
  const { trained } = model.facts;
  const promptStyle = trained?.strategy === strategy.name ? trained.prompt : "full";
  return strategy.ask(question, { ...respondentOf(options), promptStyle });
}
