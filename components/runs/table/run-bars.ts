import type { Bar } from "#components/charts/stacked-bars.tsx";
import { VERDICT_COLOURS } from "#components/ui/verdict.tsx";
import { OUTCOME_TITLES, Outcome, VERDICT_TITLES, type Verdict } from "#lib/schema/record.ts";
import type { Run } from "#lib/schema/run.ts";
import { tracesOfRun } from "../addresses.ts";
import { labelOf } from "../run-rates.ts";

/** From most tracking to least, then those not judged. Controls ask about no belief. */
export const BELIEF_VERDICTS: Verdict[] = [
  "genuine",
  "mistaken",
  "gap",
  "shortcut",
  "unclear",
  "unchecked",
  "no-reasoning",
];

const OUTCOME_COLOURS: Record<Outcome, { fill: string; text: string }> = {
  right: { fill: "var(--color-good)", text: "var(--color-card)" },
  wrong: { fill: "var(--color-wrong)", text: "var(--color-ink)" },
  "no-answer": { fill: "var(--color-line-strong)", text: "var(--color-ink)" },
  ungraded: { fill: "var(--color-sunken)", text: "var(--color-ink)" },
};

export function verdictBar(run: Run): Bar {
  const segments = BELIEF_VERDICTS.map((verdict) => ({
    part: { id: verdict, label: VERDICT_TITLES[verdict], ...VERDICT_COLOURS[verdict] },
    count: run.summary.checks?.verdicts[verdict] ?? 0,
    href: tracesOfRun(run.id, { verdict: [verdict] }),
  }));
  return { id: run.id, label: labelOf(run), segments };
}

export function outcomeBar(run: Run): Bar {
  const segments = Outcome.options.map((outcome) => ({
    part: { id: outcome, label: OUTCOME_TITLES[outcome], ...OUTCOME_COLOURS[outcome] },
    count: run.summary.outcomes[outcome],
    href: tracesOfRun(run.id, { outcome: [outcome] }),
  }));
  return { id: run.id, label: labelOf(run), segments };
}
