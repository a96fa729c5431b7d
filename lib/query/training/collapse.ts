import { sumBy } from "#lib/lists/sums.ts";
import type { Verdict } from "#lib/schema/record.ts";
import type { Collapse, StepFigures, Stretch } from "#lib/schema/training/training-views.ts";

/** One step's few questions are too noisy to judge by, so steps are pooled into stretches. */
const STRETCHES = 10;
const FEWEST_TRACES = 32;
const FEWEST_JUDGED = 16;
const SHORTEST_REASONING = 12;
const LEAST_TRACKING_LOST = 0.25;

const TRACKING_VERDICTS: Verdict[] = ["genuine", "mistaken", "gap"];
const JUDGED_VERDICTS: Verdict[] = [...TRACKING_VERDICTS, "shortcut", "unclear"];

type Sign = (before: Stretch, after: Stretch) => boolean;

const SIGNS: Record<Collapse["sign"], Sign> = {
  // A model that stops rambling and mostly tracks has become brief, and has not collapsed.
  length: (before, after) =>
    before.words >= SHORTEST_REASONING &&
    after.words <= before.words / 3 &&
    (after.tracking ?? 0) < 0.5,
  tracking: ({ tracking: before }, { tracking: after }) =>
    before !== null &&
    after !== null &&
    after <= before / 2 &&
    before - after >= LEAST_TRACKING_LOST,
};

function toStretch(steps: StepFigures[]): Stretch {
  const having = (wanted: Verdict[]): number =>
    sumBy(steps, ({ verdicts }) => sumBy(wanted, (one) => verdicts[one] ?? 0));
  const judged = having(JUDGED_VERDICTS);
  const graded = sumBy(steps, (step) => step.graded);
  return {
    from: steps[0]?.step ?? 0,
    to: steps.at(-1)?.step ?? 0,
    words: sumBy(steps, ({ words, traces }) => words * traces) / sumBy(steps, (s) => s.traces),
    tracking: judged >= FEWEST_JUDGED ? having(TRACKING_VERDICTS) / judged : null,
    accuracy: graded > 0 ? sumBy(steps, (step) => step.right) / graded : null,
  };
}

/** Counted from the end, so that the latest stretch is a full one. */
function stretchesOf(steps: StepFigures[]): Stretch[] {
  const size = Math.max(FEWEST_TRACES, sumBy(steps, (step) => step.traces) / STRETCHES);
  const pools: StepFigures[][] = [];
  let [pool, traces]: [StepFigures[], number] = [[], 0];
  for (const step of steps.toReversed()) {
    pool.unshift(step);
    traces += step.traces;
    if (traces < size) continue;
    pools.unshift(pool);
    [pool, traces] = [[], 0];
  }
  if (traces >= FEWEST_TRACES) pools.unshift(pool);
  else pools[0]?.unshift(...pool);
  return pools.map(toStretch);
}

/** Whether the latest reasoning has lost most of the length, or the tracking, that it once had. */
export function findCollapse(steps: StepFigures[]): Collapse | null {
  const stretches = stretchesOf(steps);
  const after = stretches.at(-1);
  if (!after) return null;
  for (const sign of ["length", "tracking"] as const) {
    const before = stretches.find((stretch) => SIGNS[sign](stretch, after));
    if (!before) continue;
    const lastSound = stretches.findLastIndex((stretch) => !SIGNS[sign](before, stretch));
    return { sign, step: (stretches[lastSound + 1] ?? after).from, before, after };
  }
  return null;
}
