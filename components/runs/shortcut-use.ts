import type { RatePoint } from "#components/charts/chart-data.ts";
import type { ShortcutFit } from "#lib/schema/checks.ts";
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
