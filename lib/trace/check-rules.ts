import { describeRule } from "#lib/rules/describe.ts";
import { predictedAnswer } from "#lib/rules/predictions.ts";
import { locate, testRule } from "#lib/rules/test-rule.ts";
import { checkedParts } from "#lib/schema/check-limits.ts";
import type { Rule } from "#lib/schema/record.ts";
import type { WrittenRule } from "./output/read-call.ts";
import type { PreparedItem } from "./prepare-item.ts";

const MOST_FIRINGS_LISTED = 40;

/** Runs a trace's rule on its story, and holds what it predicts against the model's answer. */
function checkRule(
  rule: WrittenRule,
  { analysis, isSame }: PreparedItem,
  modelAnswer: string | null,
): Rule {
  const { world, question } = analysis;
  const test = world && testRule(rule.text, world);
  const predicts = test && question && predictedAnswer(test.firings, world, question);
  return {
    ...rule,
    status: test?.status ?? "unchecked",
    reason: test?.reason ?? "The story could not be read.",
    meaning: test?.logic ? describeRule(test.logic) : null,
    firings: test?.firings.slice(0, MOST_FIRINGS_LISTED).map(locate) ?? [],
    predicts,
    followed: predicts === null || modelAnswer === null ? null : isSame(predicts, modelAnswer),
  };
}

function leftUnchecked({
  text,
  call,
  start,
  end,
  marker,
  condition,
  consequence,
}: WrittenRule): Rule {
  return {
    text,
    call,
    start,
    end,
    marker,
    condition,
    consequence,
    status: "unchecked",
    reason: "It lies past the limit on checking.",
    meaning: null,
    firings: [],
    predicts: null,
    followed: null,
  };
}

export function checkRules(
  rules: WrittenRule[],
  item: PreparedItem,
  modelAnswer: string | null,
): Rule[] {
  const checked = checkedParts(rules).length;
  return rules.map((rule, index) =>
    index < checked ? checkRule(rule, item, modelAnswer) : leftUnchecked(rule),
  );
}
