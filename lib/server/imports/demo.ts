import path from "node:path";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { appRoot } from "#lib/server/paths.ts";
import type { Store } from "#lib/server/store/store.ts";
import { importFile } from "./import-file.ts";

/** An archive of real recorded outputs, under the app's root. */
export const DEMO_ARCHIVE = "public/demo/recorded.jsonl.gz";

/** Gives a new user something to read. A store that holds anything, or was emptied, is left alone. */
export async function addDemoIfEmpty(
  store: Store,
  report: WorkHooks["onProgress"] = () => {},
): Promise<void> {
  if ((await store.read.dataset.count({ where: { staged: false } })) > 0) return;
  if ((await store.read.job.count({ where: { kind: "delete" } })) > 0) return;
  const file = { path: path.join(appRoot(), DEMO_ARCHIVE), name: "the demo" };
  await importFile(store, file, {
    signal: new AbortController().signal,
    onProgress: (progress) => report({ ...progress, activity: "Adding the demo" }),
  });
}
