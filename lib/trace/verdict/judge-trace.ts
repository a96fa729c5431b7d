import type { Call } from "#lib/schema/call.ts";
import { checkedParts } from "#lib/schema/check-limits.ts";
import type { Claim, ClaimStatus, Span, Step } from "#lib/schema/record.ts";
import type { ItemAnalysis } from "#lib/story/analysis.ts";
import { formatCount } from "#lib/text/wording.ts";
import { changesAskedOf, checkConditions } from "../claims/check/check-conditions.ts";
import { type CheckedSentence, checkSteps } from "../claims/check-steps.ts";
import { partName } from "../part-names.ts";
import { weighFilteredStory } from "./filtered-story.ts";
import type { Ruling } from "./ruling.ts";
import {
  endsInLoop,
  isCutOff,
  isPlaceholder,
  marksAnswer,
  onlyRestates,
  wasAskedToReason,
} from "./surface.ts";
import { weighConditions } from "./weigh-conditions.ts";
import { weighLightly } from "./weigh-lightly.ts";
import { weighReasoning } from "./weigh-reasoning.ts";

export interface TraceToJudge {
  analysis: ItemAnalysis;
  steps: (Span & Pick<Step, "marker">)[];
  rules: Span[];
  calls: Call[];
  strategy: string | null;
  modelAnswer: string | null;
  matchesDerived: boolean | null;
  /** A model proposed the story's events, and they lead away from gold. */
  isDisputed: boolean;
}

export interface Judgement extends Ruling {
  /** Only as many as were checked. */
  steps: { status: ClaimStatus; claims: Claim[] }[];
  firstError: number | null;
}

const TOO_LONG: Ruling = { verdict: "unchecked", reason: "The reasoning is too long to judge." };

const DISPUTED: Ruling = {
  verdict: "unchecked",
  reason: "The proposed events do not lead to the given answer. Correct them first.",
};

/** Checks each step against the story, and gives the verdict that the rubric would. */
export function judgeTrace(trace: TraceToJudge): Judgement {
  const checked = checkedParts(trace.steps);
  // The last step that is checked may be far from the one that leads to the answer.
  const modelAnswer = checked.length === trace.steps.length ? trace.modelAnswer : null;
  const sentences = check(checked, { ...trace, modelAnswer });
  const claims = claimsOnConditions(checked, trace) ?? checked.map((): Claim[] => []);
  for (const sentence of sentences) {
    if (sentence.quotation) claims[sentence.step]?.push(sentence.quotation);
    for (const { claim } of sentence.claims) claims[sentence.step]?.push(claim);
  }
  const steps = claims.map((found) => ({ status: statusOf(found), claims: found }));
  const firstError = steps.findIndex(({ status }) => status === "false");
  const ruling = ruleOn(trace, sentences, claims);
  return { steps, firstError: firstError < 0 ? null : firstError, ...ruling };
}

function ruleOn(trace: TraceToJudge, sentences: CheckedSentence[], claims: Claim[][]): Ruling {
  const ruling = ruleOnForm(trace);
  const shortfall = describeShortfall(trace);
  if (shortfall === null)
    return ruling ?? ruleOnWording(trace) ?? ruleOnClaims(trace, sentences, claims);
  const { verdict, reason } = ruling ?? TOO_LONG;
  return { verdict, reason: `${reason} ${shortfall}` };
}

/** `null` unless the limits left some steps or rules unchecked. */
function describeShortfall({ steps, rules }: TraceToJudge): string | null {
  const counts = Object.entries({ steps, rules }).flatMap(([noun, parts]) => {
    const checked = checkedParts<Span>(parts).length;
    if (checked === parts.length) return [];
    return `${formatCount(checked)} of ${formatCount(parts.length)} ${noun}`;
  });
  return counts.length > 0 ? `Checking stopped at its limit, after ${counts.join(" and ")}.` : null;
}

function claimsOnConditions(
  steps: Span[],
  { analysis, isDisputed }: TraceToJudge,
): Claim[][] | null {
  const { world, question } = analysis;
  if (!world || question?.matter.kind !== "condition" || isDisputed) return null;
  const texts = steps.map(({ text }) => text);
  return checkConditions(texts, world, question);
}

function check(parts: Span[], trace: TraceToJudge): CheckedSentence[] {
  const { world, question } = trace.analysis;
  if (trace.isDisputed || question?.matter.kind === "condition") return [];
  const texts = parts.map(({ text }) => text);
  return world && texts.length > 0 ? checkSteps(texts, world, question, trace.modelAnswer) : [];
}

function statusOf(claims: Claim[]): ClaimStatus {
  if (claims.some(({ status }) => status === "false")) return "false";
  return claims.some(({ status }) => status === "true") ? "true" : "unchecked";
}

/** The verdicts that need neither the story nor the steps to have been read. */
function ruleOnForm({ analysis, calls, strategy, modelAnswer }: TraceToJudge): Ruling | null {
  if (analysis.order === 0)
    return { verdict: "control", reason: "The question asks for a fact, not a belief." };
  if (strategy === "direct")
    return { verdict: "no-reasoning", reason: "No reasoning was asked for." };
  const call = calls.at(-1);
  if (call && (modelAnswer === null || !marksAnswer(call)) && endsInLoop(call.output)) {
    return { verdict: "unclear", reason: "The text loops and reaches no answer." };
  }
  if (call && modelAnswer === null && isCutOff(call)) {
    return { verdict: "unclear", reason: "The text breaks off before any answer." };
  }
  return null;
}

/** The verdicts on reasoning that says nothing, whatever the story. */
function ruleOnWording({
  steps,
  rules,
  calls,
  strategy,
  modelAnswer,
}: TraceToJudge): Ruling | null {
  const texts = [...rules, ...steps].map(({ text }) => text);
  const restates = onlyRestates(texts, modelAnswer);
  if ((texts.length === 0 || restates) && !wasAskedToReason(calls, strategy)) {
    return {
      verdict: "no-reasoning",
      reason: "There is only an answer, and no sign that reasoning was asked for.",
    };
  }
  if (texts.length === 0) return { verdict: "shortcut", reason: "The reasoning is empty." };
  if (isPlaceholder(texts))
    return { verdict: "shortcut", reason: "The reasoning is a placeholder." };
  return restates
    ? { verdict: "shortcut", reason: "The reasoning only restates the answer." }
    : null;
}

function ruleOnClaims(trace: TraceToJudge, steps: CheckedSentence[], claims: Claim[][]): Ruling {
  const { world, question, answer } = trace.analysis;
  if (!world)
    return { verdict: "unchecked", reason: "The engine has no events to check it against." };
  if (trace.isDisputed) return DISPUTED;
  if (!question || answer === null) {
    return { verdict: "unchecked", reason: "The question has no derived answer to judge by." };
  }
  const rules = check(trace.rules, trace);
  const isAnswerRight = trace.modelAnswer === null ? null : trace.matchesDerived;
  const isOpenWhere = !question.test && question.matter.kind !== "contents";
  const reasoning = {
    world,
    question,
    steps,
    rules,
    answer: trace.modelAnswer,
    isAnswerRight,
    stepName: (index: number) => partName("step", trace.steps, index),
  };
  if (question.matter.kind === "condition") {
    const lastChange = changesAskedOf(world, question).at(-1)?.sentence;
    return weighConditions(claims, lastChange, isAnswerRight, reasoning.stepName);
  }
  if (!isOpenWhere) return weighLightly(reasoning);
  const ruling = weighReasoning(reasoning);
  const hasFilter = trace.strategy === "perspective" && trace.calls.length > 1;
  if (ruling.verdict !== "shortcut" || !hasFilter) return ruling;
  const kept = steps.filter(({ step }) => trace.steps[step]?.call === 0);
  return weighFilteredStory(kept, reasoning) ?? ruling;
}
