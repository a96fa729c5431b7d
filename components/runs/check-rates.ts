import { ACCURACY, type Measure, type RatePoint } from "#components/charts/chart-data.ts";
import { LEAST_COVERAGE } from "#lib/query/figures/faking.ts";
import { isJudged } from "#lib/query/figures/findings.ts";
import { facetValueTitle } from "#lib/query/traces/facet-titles.ts";
import { ALL_SHORTCUTS } from "#lib/query/traces/filter.ts";
import type { RunChecks, ScoreName, Scores, ShortcutFit } from "#lib/schema/checks.ts";
import type { Rate } from "#lib/schema/rate.ts";
import { Verdict } from "#lib/schema/record.ts";
import type { Run } from "#lib/schema/run.ts";
import { SHORTCUTS } from "#lib/story/shortcuts/registry.ts";
import { type FacetChoice, tracesOfRun } from "./addresses.ts";
import { labelOf } from "./run-rates.ts";

const GENUINE: Measure = { hits: "judged genuine", absent: "not judged" };
const JUDGED: Measure = { hits: "judged", absent: "not checked" };
const SAME_ANSWER: Measure = { hits: "answered as the shortcut does", absent: "none" };

const NO_RATE: Rate = { hits: 0, n: 0, stories: 0, value: null, interval: null };
const BELIEF: FacetChoice = { asks: ["belief"] };

/** Which belief questions a figure is on. */
export interface Scope {
  /** A shortcut that fails on them, or all. `null` is every belief question. */
  fails: string | null;
  title: string;
}

export const BELIEF_QUESTIONS: Scope = { fails: null, title: "belief questions" };

export function shortcutTitle(name: string): string {
  return facetValueTitle("follows", name);
}

export function describeShortcut(name: string): string | undefined {
  return SHORTCUTS.find((shortcut) => shortcut.name === name)?.description;
}

export function whereFails(name: string): Scope {
  const which = name === ALL_SHORTCUTS ? "every shortcut" : `“${shortcutTitle(name)}”`;
  return { fails: name, title: `belief questions where ${which} fails` };
}

export function isMostlyRead(run: Run): boolean {
  return (run.summary.checks?.coverage.derived.value ?? 0) >= LEAST_COVERAGE;
}

export function isMostlyJudged(run: Run): boolean {
  return (run.summary.checks?.coverage.judged.value ?? 0) >= LEAST_COVERAGE;
}

export function hasVerdicts(run: Run): boolean {
  return isMostlyRead(run) || (run.summary.checks?.coverage.judged.hits ?? 0) > 0;
}

export function hasShortcuts(run: Run): boolean {
  return (run.summary.checks?.shortcuts.length ?? 0) > 0;
}

/** The run that covers most of the dataset. The shortcuts' own figures are taken from it. */
export function fullestRun(runs: Run[]): Run | undefined {
  return runs.filter(hasShortcuts).toSorted((a, b) => b.summary.traces - a.summary.traces)[0];
}

export function pointOf(
  run: Run,
  what: string,
  rate: Rate | undefined,
  measure: Measure,
  facets: FacetChoice,
): RatePoint {
  const title = `${labelOf(run)}, ${what}`;
  return { title, rate: rate ?? NO_RATE, measure, href: tracesOfRun(run.id, facets) };
}

export function findScores(checks: RunChecks | null, { fails }: Scope): Scores | undefined {
  if (fails === null) return checks?.belief;
  if (fails === ALL_SHORTCUTS) return checks?.whereAllFail;
  return checks?.shortcuts.find(({ name }) => name === fails)?.whereItFails;
}

export function facetsOf({ fails }: Scope): FacetChoice {
  return fails === null ? BELIEF : { ...BELIEF, fails: [fails] };
}

export function scoresIn(run: Run, scope: Scope): Record<ScoreName, RatePoint> {
  const scores = findScores(run.summary.checks, scope);
  const facets = facetsOf(scope);
  const isEmpty = scores?.accuracy.n === 0 && scores.genuine.n === 0 && scope.fails !== null;
  const worded = (measure: Measure) => (isEmpty ? { ...measure, absent: "none" } : measure);
  const genuine = { ...facets, verdict: ["genuine"] };
  return {
    accuracy: pointOf(
      run,
      `accuracy on ${scope.title}`,
      scores?.accuracy,
      worded(ACCURACY),
      facets,
    ),
    genuine: pointOf(run, `genuine on ${scope.title}`, scores?.genuine, worded(GENUINE), genuine),
  };
}

/** As `scoresIn`, but with no genuine share where most traces went unjudged. */
export function chartedScores(run: Run, scope: Scope): Record<ScoreName, RatePoint> {
  const { accuracy, genuine } = scoresIn(run, scope);
  return { accuracy, genuine: isMostlyJudged(run) ? genuine : { ...genuine, rate: NO_RATE } };
}

export function coverageOf(run: Run): RatePoint {
  const facets = { ...BELIEF, verdict: Verdict.options.filter(isJudged) };
  const rate = run.summary.checks?.coverage.judged;
  return pointOf(run, "belief questions that the checker judged", rate, JUDGED, facets);
}

/** How a shortcut does on the run's questions, and how many of the run's answers are its answers. */
export function fitPoints(run: Run, fit: ShortcutFit) {
  const title = `“${shortcutTitle(fit.name)}”`;
  const follows = { ...BELIEF, follows: [fit.name] };
  return {
    own: pointOf(run, `accuracy of ${title} itself`, fit.accuracy, ACCURACY, BELIEF),
    all: pointOf(run, `answers that match ${title}`, fit.explains, SAME_ANSWER, follows),
    wrong: pointOf(run, `wrong answers that match ${title}`, fit.explainsWrong, SAME_ANSWER, {
      ...follows,
      outcome: ["wrong"],
    }),
  };
}
