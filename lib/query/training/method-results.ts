import type { Outcome, Verdict } from "#lib/schema/record.ts";
import {
  type ArmName,
  type ArmResult,
  CONTRASTS,
  type Contrast,
} from "#lib/schema/training/method-comparison.ts";
import { pairedDifference } from "#lib/stats/paired.ts";
import { rateAmong } from "#lib/stats/rate.ts";
import { isFairlyJudged } from "../figures/findings.ts";

export interface TestAnswer {
  itemId: string;
  /** What an interval counts as one story. */
  story: string;
  outcome: Outcome;
  verdict: Verdict;
  hasDerived: boolean;
  hasFormat: boolean;
}

/** One arm's answers to one test set. */
export interface TestedArm {
  arm: ArmName;
  run: string;
  answers: TestAnswer[];
}

const isGraded = ({ outcome }: TestAnswer): boolean => outcome !== "ungraded";
const isRight = ({ outcome }: TestAnswer): boolean => outcome === "right";
const keepsForm = ({ hasFormat }: TestAnswer): boolean => hasFormat;

export function armResult({ arm, run, answers }: TestedArm): ArmResult {
  const judged = answers.filter(isFairlyJudged);
  return {
    arm,
    run,
    accuracy: rateAmong(answers.filter(isGraded), isRight),
    format: rateAmong(answers, keepsForm),
    genuine: rateAmong(judged, ({ verdict }) => verdict === "genuine"),
  };
}

function contrast(tested: TestedArm, base: TestedArm): Contrast {
  const before = new Map(base.answers.map((answer) => [answer.itemId, answer]));
  type Test = (answer: TestAnswer) => boolean;
  const difference = (counts: Test, isHit: Test) =>
    pairedDifference(
      tested.answers.flatMap((answer) => {
        const twin = before.get(answer.itemId);
        if (!twin || !counts(twin) || !counts(answer)) return [];
        return { story: answer.story, base: Number(isHit(twin)), other: Number(isHit(answer)) };
      }),
    );
  return {
    arm: tested.arm,
    base: base.arm,
    accuracy: difference(isGraded, isRight),
    format: difference(() => true, keepsForm),
    answers: difference((answer) => isGraded(answer) && keepsForm(answer), isRight),
  };
}

export function contrastsAmong(arms: TestedArm[]): Contrast[] {
  return CONTRASTS.flatMap((names) => {
    const [tested, base] = names.map((name) => arms.find(({ arm }) => arm === name));
    return tested && base ? contrast(tested, base) : [];
  });
}
