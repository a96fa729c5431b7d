import { writeFile } from "node:fs/promises";
import path from "node:path";
import { openZip } from "#lib/formats/containers/zip.ts";
import { badFile } from "#lib/formats/faults.ts";
import type { InputFile } from "#lib/formats/format.ts";
import type { Progress } from "#lib/schema/progress.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { addressOf } from "./address.ts";
import type { Part, Publication } from "./catalogue.ts";
import { download } from "./download.ts";

/** A file keeps its published name, which tells a reader its model and finds its companions. */
export function fileIn(folder: string, publishedPath: string): InputFile {
  const name = path.posix.basename(publishedPath);
  return { name, path: path.join(folder, name) };
}

export function pathsOf(part: Part): string[] {
  const folder = path.posix.dirname(part.path);
  return [part.path, ...(part.companions ?? []).map((name) => path.posix.join(folder, name))];
}

/** Several files are counted, so that the bar does not start again with each. */
export function progressAmong(index: number, count: number, own: Progress): Progress {
  return count === 1 ? own : { ...own, done: index, total: count, unit: "files" };
}

/** Puts the files of these parts into the folder. */
export async function gatherFiles(
  publication: Publication,
  parts: Part[],
  folder: string,
  { signal, onProgress }: WorkHooks,
): Promise<void> {
  const wanted = parts.flatMap(pathsOf);
  const downloads = publication.zip ? [publication.zip] : wanted;
  for (const [index, publishedPath] of downloads.entries()) {
    const file = fileIn(folder, publishedPath);
    await download({
      url: addressOf(publication, publishedPath),
      destination: file.path,
      signal,
      onBytes(done, total, attempt) {
        const activity = `${attempt === 1 ? "Downloading" : "Retrying"} ${file.name}`;
        onProgress(
          progressAmong(index, downloads.length, { activity, done, total, unit: "bytes" }),
        );
      },
    });
  }
  if (publication.zip) await unpack(fileIn(folder, publication.zip), wanted, folder);
}

async function unpack(zip: InputFile, wanted: string[], folder: string): Promise<void> {
  const members = [...(await openZip(zip)).values()];
  for (const publishedPath of wanted) {
    const file = fileIn(folder, publishedPath);
    const member = members.find(({ name }) => path.posix.basename(name) === file.name);
    if (!member) {
      throw badFile({ file: zip }, `it holds no ${file.name}. Unpack it, and import what it has.`);
    }
    await writeFile(file.path, member.text());
  }
}
