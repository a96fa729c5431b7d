import { callOf } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import type { Row } from "#lib/schema/row.ts";
import { SIMULATOR } from "#lib/schema/rules/rule-names.ts";
import { Random } from "#lib/stats/random.ts";
import type { ItemAnalysis } from "#lib/story/analysis.ts";
import { referenceRules } from "./reference-rules.ts";
import { referenceSteps } from "./reference-steps.ts";

export interface Reply {
  rules: string[];
  steps: string[];
  answer: string;
}

/** The simulator's rules, steps and answer, where it can read the story and the question. */
export function referenceReply(
  item: Item,
  { world, question, answer }: ItemAnalysis,
): Reply | null {
  if (!world || !question || answer === null) return null;
  const rules = referenceRules(world, question, Random.named("rules", item.story, item.question));
  return { rules, steps: referenceSteps(world, question), answer };
}

/** A generated row with rules, steps and an answer, in the form that the `rules` strategy asks for. */
export function withReferenceTrace(row: Row, analysis: ItemAnalysis): Row {
  const reply = referenceReply(row, analysis);
  if (!reply) return row;
  const output = [
    ["<rules>", ...reply.rules, "</rules>"],
    ["<think>", ...reply.steps, "</think>"],
    [`<answer> ${reply.answer}</answer>`],
  ].flat();
  return { ...row, calls: [callOf(output.join("\n"))], model: SIMULATOR, strategy: "rules" };
}
