import type { Run } from "#lib/schema/run.ts";
import { compareNaturally } from "#lib/text/wording.ts";

/** How the reader of ToM-RL's files names a checkpoint's model. */
const CHECKPOINT = /^(.+)-GRPO-(\d+)$/;

export interface GrpoPair {
  model: string;
  step: number;
  before: Run;
  after: Run;
}

/** Each model that has a run and a checkpoint's run, with its last checkpoint. Smallest first. */
export function grpoPairs(runs: Run[]): GrpoPair[] {
  const pairs = new Map<string, GrpoPair>();
  for (const after of runs) {
    const [, model, digits] = CHECKPOINT.exec(after.model ?? "") ?? [];
    const before = runs.find((run) => run.model === model);
    if (!model || !before) continue;
    const step = Number(digits);
    if (step > (pairs.get(model)?.step ?? -1)) pairs.set(model, { model, step, before, after });
  }
  const sizeOf = ({ before }: GrpoPair): number => before.size?.parameters ?? 0;
  return [...pairs.values()].sort(
    (a, b) => sizeOf(a) - sizeOf(b) || compareNaturally(a.model, b.model),
  );
}
