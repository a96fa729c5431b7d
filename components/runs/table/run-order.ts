import type { Run } from "#lib/schema/run.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import { type Scope, scoresIn } from "../check-rates.ts";

const FIGURES = {
  traces: (run: Run) => run.summary.traces,
  accuracy: (run: Run) => run.summary.accuracy.value,
  belief: (run: Run) => run.summary.checks?.belief.accuracy.value ?? null,
  genuine: (run: Run) => run.summary.checks?.belief.genuine.value ?? null,
  "hard-accuracy": (run: Run, hard: Scope) => scoresIn(run, hard).accuracy.rate.value,
  "hard-genuine": (run: Run, hard: Scope) => scoresIn(run, hard).genuine.rate.value,
  judged: (run: Run) => run.summary.checks?.coverage.judged.value ?? null,
  words: (run: Run) => run.summary.medianWords,
  labelled: (run: Run) => run.labelled,
};

export type SortKey = "name" | keyof typeof FIGURES;

export interface RunOrder {
  key: SortKey;
  descending: boolean;
}

function isSortKey(text: string): text is SortKey {
  return text === "name" || Object.hasOwn(FIGURES, text);
}

/** In the address, `words` ascends and `-words` descends. */
export function parseOrder(text: string | null, otherwise: SortKey): RunOrder {
  const key = text?.replace(/^-/, "") ?? "";
  if (!isSortKey(key)) return { key: otherwise, descending: true };
  return { key, descending: key !== text };
}

export function formatOrder({ key, descending }: RunOrder): string {
  return descending ? `-${key}` : key;
}

/** A run that lacks the figure comes last in either direction. `hard` is where a shortcut fails. */
export function sortRuns(runs: Run[], { key, descending }: RunOrder, hard: Scope): Run[] {
  const direction = descending ? -1 : 1;
  const byName = runs.toSorted((a, b) => compareNaturally(a.name, b.name));
  if (key === "name") return descending ? byName.toReversed() : byName;
  return byName.toSorted((a, b) => {
    const [first, second] = [FIGURES[key](a, hard), FIGURES[key](b, hard)];
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    return direction * (first - second);
  });
}
