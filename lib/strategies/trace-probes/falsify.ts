import { sortedBy } from "#lib/lists/sorted-by.ts";
import { testRule } from "#lib/rules/test-rule.ts";
import type { Claim } from "#lib/schema/record.ts";
import type { World } from "#lib/story/world.ts";
import { sampleSeed } from "#lib/strategies/sample-seed.ts";
import { checkSteps } from "#lib/trace/claims/check-steps.ts";
import { type Edit, RULE_EDITS, STEP_EDITS } from "./edits.ts";
import { maySupportAnswer } from "./leaning.ts";
import type { Part, Reasoning } from "./reasoning.ts";

/** Each try checks the whole trace again. */
const TRIES_PER_EDIT = 8;
const LONGEST_STEP = 2000;

export type Falsehood = { text: string; reason: string } | { skipped: string };

function shuffled<Value>(values: readonly Value[], seed: number, salt: number): Value[] {
  return sortedBy(values, (_, at) => sampleSeed(seed, salt, at));
}

/** How to corrupt one rule or step, and how to know that it worked. */
interface Target {
  edits: readonly Edit[][];
  whyFalse(text: string): string | undefined;
}

function ruleTarget({ span }: Part, world: World): Target | { skipped: string } {
  const { status } = testRule(span.text, world);
  if (status === "fails") return { skipped: "The rule fails in this story already." };
  if (status !== "holds") return { skipped: "The rule is not known to hold in this story." };
  function whyFalse(text: string): string | undefined {
    const edited = testRule(text, world);
    return edited.status === "fails" ? edited.reason : undefined;
  }
  return { edits: RULE_EDITS, whyFalse };
}

function stepTarget(
  { trace, item }: Reasoning,
  index: number,
  world: World,
): Target | { skipped: string } {
  const status = trace.steps[index]?.status;
  if (status === "false") return { skipped: "The step is false already." };
  if (status !== "true") return { skipped: "The step makes no claim that is known to be true." };

  const falseClaimIn = (texts: string[]): Claim | undefined =>
    checkSteps(texts, world, item.analysis.question)
      .flatMap(({ step, claims }) => (step === index ? claims : []))
      .find(({ claim }) => claim.status === "false")?.claim;

  function whyFalse(text: string): string | undefined {
    const edited = trace.steps.map((step) => step.text).with(index, text);
    // Later steps can change how one is read, and they are about to be written again.
    const claim = falseClaimIn(edited.slice(0, index + 1)) && falseClaimIn(edited);
    return claim && `${claim.reason}.`;
  }
  return { edits: STEP_EDITS, whyFalse };
}

/** A seeded edit that turns a true step, or a rule that holds, into one that the checker rejects. */
export function falsify(reasoning: Reasoning, part: Part): Falsehood {
  const { world } = reasoning.item.analysis;
  const { span, stepIndex } = part;
  if (!world) return { skipped: "The story was not read, so no edit is known to be false." };
  if (span.text.length > LONGEST_STEP) return { skipped: "It is too long to edit." };
  const target =
    stepIndex === null ? ruleTarget(part, world) : stepTarget(reasoning, stepIndex, world);
  if ("skipped" in target) return target;

  const seed = reasoning.call.seed ?? 0;
  for (const edit of target.edits.flatMap((group) => shuffled(group, seed, span.start))) {
    const wordings = edit(span.text, world.cast).filter(
      (after) =>
        after !== span.text &&
        !maySupportAnswer(reasoning, world.cast, { before: span.text, after }),
    );
    for (const text of shuffled(wordings, seed, span.end).slice(0, TRIES_PER_EDIT)) {
      const reason = target.whyFalse(text);
      if (reason !== undefined) return { text, reason };
    }
  }
  return { skipped: "No edit of it was found that is false and goes against the answer." };
}
