import type { RunChecks, ShortcutFit } from "#lib/schema/checks.ts";
import type { Rate } from "#lib/schema/rate.ts";

/** The few traces that the checker can read in a prose dataset say little about the rest. */
export const LEAST_COVERAGE = 0.5;

/** By the interval's low end, so that a point or two of difference is no finding. */
function isAbove(rate: Rate, share: number): boolean {
  return (rate.interval?.low ?? 0) > share;
}

/** Wrong published answers lower an accuracy, so the shortcut must outdo the engine's truth too. */
export function fitsBetterThanTruth(checks: RunChecks | null, fit: ShortcutFit): boolean {
  if (!checks || checks.belief.accuracy.value === null) return false;
  const { accuracy, byEngine } = checks.belief;
  return isAbove(fit.explains, Math.max(accuracy.value ?? 0, byEngine.value ?? 0));
}

/** Most of its answers on beliefs are right, and most of its reasoning is a shortcut. */
export function isFakingIt(checks: RunChecks | null): boolean {
  if (!checks || (checks.coverage.judged.value ?? 0) < LEAST_COVERAGE) return false;
  return isAbove(checks.belief.accuracy, 0.5) && isAbove(checks.shortcutShare, 0.5);
}
