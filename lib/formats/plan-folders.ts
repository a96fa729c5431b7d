import { readdir, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { frequencies } from "#lib/lists/grouping.ts";
import {
  byName,
  isHidden,
  isLeftOut,
  MAX_FILES,
  tooManyFiles,
} from "#lib/schema/files/given-files.ts";
import type { InputFile } from "./format.ts";

export interface Listing {
  files: InputFile[];
  /** The names of what is hidden or plainly no data. A folder's name ends in a slash. */
  leftOut: string[];
}

/** A path that cannot be looked at counts as a file, whose reader then says what is wrong. */
async function isFolder(place: string): Promise<boolean> {
  const stats = await stat(place).catch(() => null);
  return stats?.isDirectory() ?? false;
}

/** Those that share a name go by their paths. */
function nameAll(paths: string[]): InputFile[] {
  const byPlace = new Map(paths.map((one) => [path.resolve(one), one]));
  const uses = frequencies([...byPlace.keys()].map((place) => path.basename(place)));
  return [...byPlace].map(([place, given]) => {
    const name = path.basename(place);
    return { path: given, name: uses.get(name) === 1 ? name : given };
  });
}

/** The given files in their order, with each folder replaced by the data files under it. */
export async function listFiles(paths: string[]): Promise<Listing> {
  if (paths.length > MAX_FILES) throw tooManyFiles();
  const files = new Map<string, InputFile>();
  const leftOut: string[] = [];
  const walked = new Set<string>();

  function add(file: InputFile): void {
    const place = path.resolve(file.path);
    if (!files.has(place)) files.set(place, file);
    if (files.size > MAX_FILES) throw tooManyFiles();
  }

  async function walk(folder: InputFile): Promise<void> {
    // A link may lead back to a folder above it.
    const real = await realpath(folder.path);
    if (walked.has(real)) return;
    walked.add(real);
    const entries = await readdir(folder.path, { withFileTypes: true }).catch(() => null);
    if (!entries) return add(folder);
    for (const entry of entries.sort(byName)) {
      const child = {
        path: path.join(folder.path, entry.name),
        name: path.posix.join(folder.name, entry.name),
      };
      const holdsFiles = entry.isSymbolicLink() ? await isFolder(child.path) : entry.isDirectory();
      if (isLeftOut(entry.name, holdsFiles)) leftOut.push(child.name + (holdsFiles ? "/" : ""));
      else if (holdsFiles) await walk(child);
      else add(child);
    }
  }

  for (const given of nameAll(paths)) {
    if (await isFolder(given.path)) await walk(given);
    else if (paths.length > 1 && isHidden(path.basename(given.path))) leftOut.push(given.name);
    else add(given);
  }
  return { files: [...files.values()], leftOut };
}
