import type { RunSettings } from "#lib/schema/run.ts";
import { type TrainingSettings, validationRunOf } from "#lib/schema/training/training.ts";
import type { Db } from "#lib/server/store/store.ts";
import { settingsOf } from "#lib/server/training/stored-training.ts";

export interface RunLinks {
  id: string;
  name: string;
  datasetId: string;
  origin: string;
  /** The run whose twins it answers. */
  twinsOf?: string;
  arm?: RunSettings["transfer"];
  /** The training whose rollouts or validation it holds. */
  training?: { id: string; name: string; settings: TrainingSettings };
}

/** Every run, oldest first, with what ties it to others. */
export async function readRunLinks(db: Db): Promise<RunLinks[]> {
  const runs = await db.run.findMany({
    where: { staged: false },
    select: { id: true, name: true, datasetId: true, origin: true, settingsJson: true },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  const trainings = new Map<string, RunLinks["training"]>();
  for (const stored of await db.training.findMany()) {
    const training = { id: stored.id, name: stored.name, settings: settingsOf(stored) };
    trainings.set(stored.id, training).set(validationRunOf(stored.id), training);
  }
  return runs.map(({ settingsJson, ...run }) => {
    const settings: RunSettings | null = JSON.parse(settingsJson ?? "null");
    const training = trainings.get(run.id);
    return { ...run, twinsOf: settings?.probeOf?.run, arm: settings?.transfer, training };
  });
}

export type Tie = (run: RunLinks, chosen: RunLinks) => boolean;

/** Twins say nothing without their original, nor an arm or half a training without the rest. */
export const belongsWith: Tie = (run, chosen) =>
  run.twinsOf === chosen.id ||
  (run.training !== undefined && run.training === chosen.training) ||
  (run.arm !== undefined && run.arm.experiment.id === chosen.arm?.experiment.id);

/** The chosen runs, and all that are tied to one of them, however indirectly. */
export function withRelated(
  all: RunLinks[],
  isChosen: (run: RunLinks) => boolean,
  isTied: Tie = belongsWith,
): RunLinks[] {
  const found = new Set(all.filter(isChosen));
  // A set's iterator also visits what is added meanwhile.
  for (const chosen of found) {
    for (const run of all) if (isTied(run, chosen)) found.add(run);
  }
  return [...found];
}

/** The datasets of twins that none but these runs answer. */
export function twinDatasetsOf(runs: RunLinks[], all: RunLinks[]): string[] {
  const probes = runs.filter(({ twinsOf }) => twinsOf !== undefined);
  const inUse = new Set(all.filter((run) => !runs.includes(run)).map(({ datasetId }) => datasetId));
  return [...new Set(probes.map(({ datasetId }) => datasetId))].filter((id) => !inUse.has(id));
}
