import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import type { z } from "zod";
import type { Precision } from "#lib/schema/model.ts";
import { EXPORT_RECORD_FILE, ExportRecord } from "#lib/schema/training/exported-model.ts";
import { type LocatedModel, selectFiles, unavailable } from "./model-files.ts";

const Origin = ExportRecord.pick({ source: true, revision: true, trained: true }).partial({
  revision: true,
});

export async function locateInFolder(given: string, wanted?: Precision): Promise<LocatedModel> {
  const folder = path.resolve(given);
  const files = await readdir(folder);
  const graphs = files.includes("onnx") ? await readdir(path.join(folder, "onnx")) : [];
  const selection = selectFiles(given, [...files, ...graphs.map((g) => `onnx/${g}`)], wanted);
  const record = files.includes(EXPORT_RECORD_FILE) ? await readExportRecord(folder) : null;
  return {
    folder,
    name: record?.trained ? record.source : withoutPath(record?.source ?? folder),
    revision: record?.revision ?? null,
    ...selection,
    trained: record?.trained,
  };
}

/** `owner/name` or a bare name, as opposed to a path. */
export function isHubId(text: string): boolean {
  const parts = text.split("/");
  return parts.length <= 2 && parts.every((part) => /^\w[\w.-]*$/.test(part));
}

function withoutPath(source: string): string {
  // The Windows rules split at both kinds of slash, and the export may come from either system.
  return isHubId(source) ? source : path.win32.basename(source);
}

async function readExportRecord(folder: string): Promise<z.infer<typeof Origin>> {
  const file = path.join(folder, EXPORT_RECORD_FILE);
  try {
    return Origin.parse(JSON.parse(await readFile(file, "utf8")));
  } catch (cause) {
    throw unavailable(
      `${file} does not name a source. Export the model again, or delete it.`,
      cause,
    );
  }
}
