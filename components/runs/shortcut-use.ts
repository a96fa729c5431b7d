import type { RatePoint } from "#components/charts/chart-data.ts";
import type { ShortcutFit } from "#lib/schema/checks.ts";
import type { Rate } from "#lib/schema/rate.ts";
import type { Run } from "#lib/schema/run.ts";
import {
  BELIEF_QUESTIONS,
  describeShortcut,
  facetsOf,
  isMostlyJudged,
  pointOf,
  shortcutTitle,
} from "./check-rates.ts";

export const HOW_A_SHORTCUT_FITS =
  "A right answer often matches a shortcut too. So a shortcut explains a run only if it matches more answers than the run gets right, and many of the wrong ones.";

const SHORTCUT = { hits: "judged a shortcut", absent: "not judged" };

export function closestShortcut({ summary: { checks } }: Run): ShortcutFit | undefined {
  return checks?.shortcuts.find(({ name }) => name === checks.bestExplanation);
}

/** Says what the shortcuts are that lie closest to these runs. */
export function defineClosest(runs: Run[]): string {
  const names = new Set(runs.flatMap((run) => closestShortcut(run)?.name ?? []));
  return [...names].map((name) => `${shortcutTitle(name)}: ${describeShortcut(name)}`).join(" ");
}

/** Like the genuine share, it has no figure where most traces went unjudged. */
export function shortcutShare(run: Run): RatePoint {
  const rate = isMostlyJudged(run) ? run.summary.checks?.shortcutShare : undefined;
  const facets = { ...facetsOf(BELIEF_QUESTIONS), verdict: ["shortcut"] };
  return pointOf(run, "reasoning that is a shortcut", rate, SHORTCUT, facets);
}

/** By the interval's low end, so that a point or two of difference is no finding. */
function isAbove(rate: Rate | undefined, share: number): boolean {
  return (rate?.interval?.low ?? 0) > share;
}

/** Wrong published answers lower an accuracy, so the shortcut must outdo the engine's truth too. */
export function fitsBetterThanTruth({ summary: { checks } }: Run, fit: ShortcutFit): boolean {
  if (!checks || checks.belief.accuracy.value === null) return false;
  const { accuracy, byEngine } = checks.belief;
  return isAbove(fit.explains, Math.max(accuracy.value ?? 0, byEngine.value ?? 0));
}

/** Most of its answers on beliefs are right, and most of its reasoning is a shortcut. */
export function isFakingIt(run: Run): boolean {
  return isAbove(run.summary.checks?.belief.accuracy, 0.5) && isAbove(shortcutShare(run).rate, 0.5);
}
