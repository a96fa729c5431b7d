import type { Run } from "#lib/schema/run.ts";

/** Runs that can be compared, since they answer the same questions. */
export interface RunGroup {
  dataset: Run["dataset"];
  runs: Run[];
}

/** The dataset with the newest run comes first. */
export function groupByDataset(runs: Run[]): RunGroup[] {
  const groups = new Map<string, RunGroup>();
  for (const run of runs.toSorted((a, b) => b.createdAt.localeCompare(a.createdAt))) {
    const group = groups.get(run.dataset.id) ?? { dataset: run.dataset, runs: [] };
    group.runs.push(run);
    groups.set(run.dataset.id, group);
  }
  return [...groups.values()];
}
