import {
  ACCURACY,
  type Look,
  type RateRow,
  type RateSeries,
  type RateTable,
} from "#components/charts/chart-data.ts";
import { facetTitle } from "#lib/query/traces/filter.ts";
import type { Run } from "#lib/schema/run.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import { tracesOfRun } from "./addresses.ts";

/** How deeply beliefs are nested: what researchers look at first. */
const DEPTH = /(^|[._\s-])(order|depth)($|[._\s-])/i;

/** Part of a run must not pass for the whole in a chart. */
export function labelOf(run: Run): string {
  return run.job ? `${run.name} (unfinished)` : run.name;
}

export function accuracyOf(run: Run): RateRow {
  const { id, summary } = run;
  const label = labelOf(run);
  return {
    id,
    label,
    title: label,
    rate: summary.accuracy,
    measure: ACCURACY,
    href: tracesOfRun(id),
  };
}

function isDepth(key: string): boolean {
  return DEPTH.test(key);
}

/** Depth comes first, then the slices that most runs have. */
export function sliceKeys(runs: Run[]): string[] {
  const counts = new Map<string, number>();
  for (const { key } of runs.flatMap((run) => run.summary.slices)) {
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts]
    .sort(([a, runsA], [b, runsB]) => Number(isDepth(b)) - Number(isDepth(a)) || runsB - runsA)
    .map(([key]) => key);
}

export function areNumbers(values: string[]): boolean {
  return values.every((value) => value.trim() !== "" && Number.isFinite(Number(value)));
}

function sortValues(values: string[]): string[] {
  return values.toSorted(areNumbers(values) ? (a, b) => Number(a) - Number(b) : compareNaturally);
}

/** Runs by the values of one slice. Runs without that slice are left out. */
export function sliceTable(runs: Run[], key: string, lookOf: (run: Run) => Look): RateTable {
  const axisTitle = facetTitle(key);
  const sliced = runs.flatMap((run) => {
    const slice = run.summary.slices.find((candidate) => candidate.key === key);
    if (!slice) return [];
    return { run, rates: new Map(slice.values.map((entry) => [entry.value, entry.accuracy])) };
  });
  const columns = sortValues([...new Set(sliced.flatMap(({ rates }) => [...rates.keys()]))]);

  const series = sliced.map(({ run, rates }): RateSeries => {
    const points = columns.map((value) => {
      const rate = rates.get(value);
      if (!rate) return null;
      const title = `${labelOf(run)}, ${axisTitle.toLowerCase()} ${value}`;
      return { title, rate, measure: ACCURACY, href: tracesOfRun(run.id, { [key]: [value] }) };
    });
    return { id: run.id, label: labelOf(run), look: lookOf(run), points };
  });
  return { valueTitle: "Accuracy", axisTitle, columns, series };
}
