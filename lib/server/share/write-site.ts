import { createReadStream, existsSync } from "node:fs";
import { cp, mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { locateModel } from "#lib/models/onnx/locate-model.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { type BrowserFile, type BrowserModel, RUNTIME } from "#lib/schema/models/browser-model.ts";
import type { ShareRequest } from "#lib/schema/share/share.ts";
import { SINGLE_FILE, SITE_FOLDER } from "#lib/schema/share/site.ts";
import { replaceFile, withDraftFolder } from "#lib/server/draft-folder.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { fileVersion, runtimeFolder } from "#lib/server/models/browser-model.ts";
import { cacheDirectory } from "#lib/server/paths.ts";
import type { Db } from "#lib/server/store/store.ts";
import { gatherSite, type Site } from "./gather-site.ts";
import type { SharePlan } from "./plan-share.ts";
import { GENERATOR_TAG, indexPage, singleFile, viewerFolder } from "./site-page.ts";

/** GitHub refuses a file of 100 MB and warns from 50; Cloudflare Pages takes 25. */
const PIECE_BYTES = 24_000_000;

export interface WrittenSite {
  page: string;
  traces: number;
  hasSingleFile: boolean;
}

async function copyInPieces(source: string, name: string, draft: string): Promise<BrowserFile> {
  const { size } = await stat(source);
  const version = await fileVersion(source);
  const parts: string[] = [];
  for (let start = 0; start < size; start += PIECE_BYTES) {
    const piece = `model/${version}-${parts.length}.bin`;
    const bytes = createReadStream(source, { start, end: start + PIECE_BYTES - 1 });
    await writeFile(path.join(draft, piece), bytes);
    parts.push(`${SITE_FOLDER}/${piece}`);
  }
  return { name, bytes: size, parts };
}

async function copyModel(
  { model, precision }: ShareRequest,
  draft: string,
  hooks: WorkHooks,
): Promise<BrowserModel | null> {
  if (model === undefined) return null;
  const options = { ...hooks, cacheDirectory: cacheDirectory() };
  const { folder, name, files: names, ...facts } = await locateModel({ model, precision }, options);
  await mkdir(path.join(draft, "model"));
  const files = [
    await copyInPieces(path.join(runtimeFolder(), RUNTIME.binary), RUNTIME.binary, draft),
  ];
  for (const [done, file] of names.entries()) {
    hooks.onProgress({ activity: "Copying the model", done, total: names.length, unit: "files" });
    files.push(await copyInPieces(path.join(folder, file), file, draft));
  }
  for (const script of [RUNTIME.worker, RUNTIME.loader]) {
    await cp(path.join(runtimeFolder(), script), path.join(draft, "runtime", script));
  }
  return { model: name, ...facts, runtime: `${SITE_FOLDER}/runtime/`, files };
}

async function writeData(site: Site, folder: string, hooks: WorkHooks): Promise<void> {
  await mkdir(path.join(folder, "traces"), { recursive: true });
  await mkdir(path.join(folder, "figures"));
  let done = 0;
  for (const [name, json] of site.parts()) {
    hooks.signal.throwIfAborted();
    await writeFile(path.join(folder, `${name}.json`), json);
    if (name.startsWith("traces/")) done += 1;
    hooks.onProgress({ activity: "Writing", done, total: site.traces, unit: "traces" });
  }
}

export async function refuseForeignPage(file: string): Promise<void> {
  if (!existsSync(file)) return;
  const isFile = (await stat(file)).isFile();
  if (isFile && (await readFile(file, "utf8")).includes(GENERATOR_TAG)) return;
  const message = `${file} exists, and tomscope did not write it. Move it, or choose another place.`;
  throw new TomscopeError("conflict", message);
}

/** Replaces all of an earlier copy in the folder, and leaves its other files alone. */
export async function writeSite(
  db: Db,
  { plan, request, folder }: { plan: SharePlan; request: ShareRequest; folder: string },
  hooks: WorkHooks,
): Promise<WrittenSite> {
  if (existsSync(folder) && !(await stat(folder)).isDirectory()) {
    throw new TomscopeError("conflict", `${folder} is a file, and a site needs a folder.`);
  }
  const [page, single] = [path.resolve(folder, "index.html"), path.resolve(folder, SINGLE_FILE)];
  await Promise.all([page, single].map(refuseForeignPage));
  const target = path.resolve(folder, SITE_FOLDER);
  return withDraftFolder(target, async (draft) => {
    const model = await copyModel(request, draft, hooks);
    const site = await gatherSite(db, plan, request, hooks);
    await writeData(site, path.join(draft, "data"), hooks);
    await cp(path.join(viewerFolder(), "app"), path.join(draft, "app"), { recursive: true });
    const whole = await singleFile(site);

    await rm(target, { recursive: true, force: true });
    await rename(draft, target);
    await (whole === null ? rm(single, { force: true }) : replaceFile(single, whole));
    await replaceFile(page, await indexPage({ ...site.manifest, model }, whole !== null));
    // Without it, GitHub Pages puts every file through Jekyll.
    await writeFile(path.resolve(folder, ".nojekyll"), "");
    return { page, traces: site.traces, hasSingleFile: whole !== null };
  });
}
