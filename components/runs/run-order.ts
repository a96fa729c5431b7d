import { compareNaturally } from "#lib/query/facets.ts";
import type { Run } from "#lib/schema/run.ts";

const FIGURES = {
  traces: (run: Run) => run.summary.traces,
  accuracy: (run: Run) => run.summary.accuracy.value,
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
export function parseOrder(text: string | null): RunOrder {
  const key = text?.replace(/^-/, "") ?? "";
  if (!isSortKey(key)) return { key: "accuracy", descending: true };
  return { key, descending: key !== text };
}

export function formatOrder({ key, descending }: RunOrder): string {
  return descending ? `-${key}` : key;
}

/** A run that lacks the figure comes last in either direction. */
export function sortRuns(runs: Run[], { key, descending }: RunOrder): Run[] {
  const direction = descending ? -1 : 1;
  const byName = runs.toSorted((a, b) => compareNaturally(a.name, b.name));
  if (key === "name") return descending ? byName.toReversed() : byName;
  return byName.toSorted((a, b) => {
    const [first, second] = [FIGURES[key](a), FIGURES[key](b)];
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    return direction * (first - second);
  });
}
