import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { LabelRevision } from "#lib/schema/label.ts";
import { SNAPSHOT_ELEMENT_ID, type Snapshot } from "#lib/schema/snapshot.ts";
import { termsOf } from "#lib/server/datasets/stored-dataset.ts";
import { appRoot } from "#lib/server/paths.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import type { Store } from "#lib/server/store/store.ts";
import { recordsOf } from "./export-store.ts";

/** The page holds its traces, so a browser reads them all before it shows one. */
const MAX_SHARED_TRACES = 5000;

/** Annotators become "Annotator 1" and so on, and their notes stay behind. */
function pseudonymiser(): (revision: LabelRevision) => LabelRevision {
  const numbers = new Map<string, number>();
  return (revision) => {
    const number = numbers.get(revision.annotator) ?? numbers.size + 1;
    numbers.set(revision.annotator, number);
    return { ...revision, annotator: `Annotator ${number}`, note: null };
  };
}

export async function takeSnapshot({ read }: Store, runIds: string[]): Promise<Snapshot> {
  const runs = (await listRuns(read, runIds)).filter((run) => runIds.length > 0 || !run.archived);
  const count = runs.reduce((sum, run) => sum + run.summary.traces, 0);
  if (count === 0) throw new TomscopeError("not-found", "There is no trace to share.");
  if (count > MAX_SHARED_TRACES) {
    throw new TomscopeError(
      "too-large",
      `That is ${count} traces, and a shared page holds ${MAX_SHARED_TRACES}. Choose runs with --run.`,
    );
  }
  const datasets = await read.dataset.findMany({
    where: { id: { in: runs.map((run) => run.dataset.id) } },
  });
  const snapshot: Snapshot = {
    runs: runs.map((run) => ({ ...run, job: null, archived: false })),
    traces: [],
    credits: datasets.map((dataset) => ({ dataset: dataset.name, ...termsOf(dataset) })),
  };
  const pseudonymise = pseudonymiser();
  for await (const record of recordsOf(read, runs)) {
    snapshot.traces.push({ ...record, labels: record.labels.map(pseudonymise) });
  }
  return snapshot;
}

/** Writes the prebuilt viewer with the snapshot inside it, and gives the page's path. */
export async function writeStaticPage(snapshot: Snapshot, folder: string): Promise<string> {
  const viewer = await readFile(path.join(appRoot(), "dist", "viewer.html"), "utf8");
  // No text of a story or an output can then close the element.
  const json = JSON.stringify(snapshot).replaceAll("<", "\\u003c");
  const data = `<script type="application/json" id="${SNAPSHOT_ELEMENT_ID}">${json}</script>`;
  const page = path.resolve(folder, "index.html");
  await mkdir(folder, { recursive: true });
  const bodyEnd = viewer.lastIndexOf("</body>");
  await writeFile(page, viewer.slice(0, bodyEnd) + data + viewer.slice(bodyEnd));
  return page;
}
