import { labelOf } from "#components/runs/run-rates.ts";
import type { Run } from "#lib/schema/run.ts";

export interface NamedRun {
  id: string;
  name: string;
}

/** Runs of different datasets often share a name, so then each is named with its dataset. */
export function nameRuns(runs: Run[]): NamedRun[] {
  const isMixed = new Set(runs.map((run) => run.dataset.id)).size > 1;
  return runs.map((run) => ({
    id: run.id,
    name: isMixed ? `${labelOf(run)}, on ${run.dataset.name}` : labelOf(run),
  }));
}
