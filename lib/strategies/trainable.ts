import type { Reply } from "#lib/generate/reference/reference-trace.ts";
import type { Call } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import type { TrainedStrategy } from "#lib/schema/training/reward.ts";
import type { PromptStyle } from "#lib/schema/training/trained.ts";
import { DIRECT_SECTIONS } from "./direct.ts";
import { firstTag, messagesFor, type Sections, writeReply } from "./prompts/tagged-reply.ts";
import { RULES_SECTIONS } from "./rules.ts";
import { THINK_SECTIONS } from "./think.ts";

const SECTIONS: Record<TrainedStrategy, Sections> = {
  direct: DIRECT_SECTIONS,
  think: THINK_SECTIONS,
  rules: RULES_SECTIONS,
};

/** The very prompt that the strategy puts to a model in the app. */
export function trainingPrompt(
  strategy: TrainedStrategy,
  item: Omit<Item, "answer">,
  style: PromptStyle,
): Pick<Call, "messages" | "prefill"> {
  const sections = SECTIONS[strategy];
  return { messages: messagesFor(sections, item, style), prefill: firstTag(sections) };
}

/** What should follow the prefill, or `null` if the reply lacks one of the strategy's sections. */
export function completionFor(strategy: TrainedStrategy, reply: Reply): string | null {
  const sections = SECTIONS[strategy];
  if (sections.some(({ example }) => example(reply).trim() === "")) return null;
  return writeReply(sections, reply).slice(firstTag(sections).length);
}
