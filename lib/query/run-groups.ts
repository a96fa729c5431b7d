import type { Run } from "#lib/schema/run.ts";

/** Runs that can be compared, since they answer the same questions or play the same game. */
export interface RunGroup {
  dataset: Run["dataset"];
  runs: Run[];
}

function isProbe(run: Run): boolean {
  return run.settings?.probeOf !== undefined;
}

const MATCHES = "Decrypto";

/** Play decides what is asked, so each match has its own dataset. Their scores still compare. */
function groupKey(run: Run): string {
  return run.settings?.decrypto ? MATCHES : run.dataset.id;
}

/** The runs that are shown together with those on a dataset. */
export function runsShownWith(datasetId: string, runs: Run[]): Run[] {
  const keys = new Set(runs.filter((run) => run.dataset.id === datasetId).map(groupKey));
  return runs.filter((run) => keys.has(groupKey(run)));
}

export function groupName(run: Run): string {
  return run.settings?.decrypto ? MATCHES : run.dataset.name;
}

/** The dataset with the newest run comes first, and twins last. A single trace's are left out. */
export function groupByDataset(runs: Run[]): RunGroup[] {
  const groups = new Map<string, RunGroup>();
  const ordered = runs
    .filter((run) => !run.settings?.probeOf?.trace)
    .sort(
      (a, b) => Number(isProbe(a)) - Number(isProbe(b)) || b.createdAt.localeCompare(a.createdAt),
    );
  for (const run of ordered) {
    const dataset = { id: run.dataset.id, name: groupName(run) };
    const group = groups.get(groupKey(run)) ?? { dataset, runs: [] };
    group.runs.push(run);
    groups.set(groupKey(run), group);
  }
  return [...groups.values()];
}
