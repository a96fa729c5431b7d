import { mkdir, open } from "node:fs/promises";
import path from "node:path";
import { generateFamilies } from "#lib/generate/generate-rows.ts";
import { jsonLine } from "#lib/generate/json-line.ts";
import type { GenerateRequest } from "#lib/schema/generation.ts";
import type { ImportResult, Job } from "#lib/schema/job.ts";
import { importFile } from "#lib/server/imports/import-file.ts";
import { jobFile } from "#lib/server/jobs/job-files.ts";
import { queueJob, type WorkHooks } from "#lib/server/jobs/stored-job.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import type { Store } from "#lib/server/store/store.ts";
import { countOf } from "#lib/text/wording.ts";

const TERMS = {
  credit: "tomscope",
  licence: null,
  training: "allowed",
  republishing: "allowed",
} as const;

function nameOf({ preset, split, stories, seed, twins }: GenerateRequest): string {
  const details = [
    countOf(stories, "story", "stories"),
    split,
    !twins && "no twins",
    `seed ${seed}`,
  ];
  return `Generated${preset === "classic" ? " classic" : ""} (${details.filter(Boolean).join(", ")})`;
}

export function startGeneration(store: Store, request: GenerateRequest): Promise<Job> {
  return store.write((tx) => queueJob(tx, { kind: "generate", title: nameOf(request), request }));
}

export function storeGenerated(
  store: Store,
  job: StoredJob,
  hooks: WorkHooks,
): Promise<ImportResult> {
  return generateDataset(store, jobFile(store, job.id, 0), JSON.parse(job.requestJson), hooks);
}

/** Writes what `generate` would print to `file` and imports it, so that all is stored or none. */
export async function generateDataset(
  store: Store,
  file: string,
  request: GenerateRequest,
  hooks: WorkHooks,
): Promise<ImportResult> {
  await mkdir(path.dirname(file), { recursive: true });
  const handle = await open(file, "w");
  try {
    let done = 0;
    for (const rows of generateFamilies(request)) {
      hooks.signal.throwIfAborted();
      await handle.appendFile(rows.map(jsonLine).join(""));
      done += 1;
      hooks.onProgress({ activity: "Generating", done, total: request.stories, unit: "stories" });
    }
  } finally {
    await handle.close();
  }
  const dataset = { name: nameOf(request), ...TERMS };
  return importFile(store, { path: file, name: `${dataset.name}.jsonl`, dataset }, hooks);
}
