import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, realpath, symlink, unlink } from "node:fs/promises";
import path from "node:path";
import type { ModelSuggestion } from "#lib/schema/model.ts";
import { EXPORT_RECORD_FILE, ExportRecord } from "#lib/schema/training/exported-model.ts";
import { dataDirectory } from "#lib/server/paths.ts";
import { shortId } from "#lib/server/store/ids.ts";

/** Each entry is an export, or a link to one. The forms offer them all. */
export function modelsFolder(): string {
  return path.join(dataDirectory(), "models");
}

export async function offerExport(folder: string): Promise<void> {
  await mkdir(modelsFolder(), { recursive: true });
  const target = await realpath(folder);
  if (path.dirname(target) === (await realpath(modelsFolder()))) return;
  const link = path.join(modelsFolder(), `link-${shortId(target)}`);
  if (existsSync(link)) await unlink(link);
  await symlink(target, link, "junction");
}

async function suggestionFor(folder: string): Promise<ModelSuggestion> {
  const text = await readFile(path.join(folder, EXPORT_RECORD_FILE), "utf8");
  const { source, trained } = ExportRecord.parse(JSON.parse(text));
  const note = trained
    ? `${source}. Trained for “${trained.strategy}”.`
    : `Exported from ${source}`;
  return { model: await realpath(folder), endpoint: null, note };
}

/** Leaves out drafts, and links to what has since been moved. */
export async function exportedModels(): Promise<ModelSuggestion[]> {
  const names = existsSync(modelsFolder()) ? await readdir(modelsFolder()) : [];
  const folders = names
    .filter((name) => !name.startsWith("."))
    .map((name) => path.join(modelsFolder(), name));
  const read = await Promise.allSettled(folders.map(suggestionFor));
  return read.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
}
