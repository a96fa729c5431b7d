import type { Look } from "#components/charts/chart-data.ts";
import type { Run } from "#lib/schema/run.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import { type SizeLine, sizeLines } from "./run-sizes.ts";

/** Given out once for a page, so that a run has the same colour and marker in all its charts. */
export interface RunLooks {
  lines: SizeLine[];
  of: (run: Run) => Look;
}

/** Runs that differ only in size share their line's look. Every other run has its own. */
export function runLooks(runs: Run[]): RunLooks {
  const lines = sizeLines(runs);
  const looks = new Map<string, Look>();
  for (const line of lines) {
    for (const { id } of line.runs) looks.set(id, line.look);
  }
  const others = runs
    .filter(({ id }) => !looks.has(id))
    .sort((a, b) => compareNaturally(a.name, b.name) || compareNaturally(a.id, b.id));
  for (const [index, { id }] of others.entries()) looks.set(id, lines.length + index);
  return { lines, of: ({ id }) => looks.get(id) ?? "plain" };
}
