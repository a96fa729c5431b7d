import type { RunSettings } from "#lib/schema/run.ts";
import type { Db } from "#lib/server/store/store.ts";

export interface RunLinks {
  id: string;
  name: string;
  datasetId: string;
  /** The run whose twins it answers. */
  twinsOf?: string;
  arm?: RunSettings["transfer"];
}

/** Every run, oldest first, with what ties it to others. */
export async function readRunLinks(db: Db): Promise<RunLinks[]> {
  const runs = await db.run.findMany({
    where: { staged: false },
    select: { id: true, name: true, datasetId: true, settingsJson: true },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  return runs.map(({ settingsJson, ...run }) => {
    const settings: RunSettings | null = JSON.parse(settingsJson ?? "null");
    return { ...run, twinsOf: settings?.probeOf?.run, arm: settings?.transfer };
  });
}

export type Tie = (run: RunLinks, chosen: RunLinks) => boolean;

/** Twins say nothing without their original, nor does one arm without its controls. */
export const belongsWith: Tie = (run, chosen) =>
  run.twinsOf === chosen.id ||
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
