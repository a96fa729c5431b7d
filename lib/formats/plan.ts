import path from "node:path";
import { byName } from "#lib/schema/files/given-files.ts";
import type { InputFile } from "./format.ts";
import { openFile } from "./open-file.ts";

/** A file to read on its own, and those of the given files that are read as part of it. */
export interface PlannedFile {
  file: InputFile;
  companions: InputFile[];
}

interface PlanOptions {
  /** The files to decide on, where the others have been decided on before. */
  only?: InputFile[];
  /** Told before each file is looked at. It may throw, to stop the planning. */
  onFile?: (done: number) => void;
}

/** Made when a file's turn comes, since thousands of such lists would not fit in memory at once. */
export function amongOthers(file: InputFile, given: InputFile[]): InputFile {
  return { ...file, cameWith: given.filter((other) => other.path !== file.path) };
}

/** For each file that had to be opened, the given files that it reads. */
async function findClaims(
  given: InputFile[],
  { only = given, onFile }: PlanOptions,
): Promise<Map<InputFile, InputFile[]>> {
  const byPath = new Map(given.map((file) => [path.resolve(file.path), file]));
  const claims = new Map<InputFile, InputFile[]>();
  const claimed = new Set<InputFile>();

  async function open(file: InputFile): Promise<void> {
    if (claims.has(file)) return;
    // A fault is reported when the file is read, unless another file claims this one.
    const opened = await openFile(amongOthers(file, given)).catch(() => null);
    const companions = (opened?.companions ?? [])
      .flatMap((other) => byPath.get(path.resolve(other.path)) ?? [])
      .filter((other) => other !== file);
    claims.set(file, companions);
    for (const companion of companions) claimed.add(companion);
    // A part may name only the file that leads them all, as OpenToM's questions name its stories.
    const [leader, ...others] = companions;
    if (leader && others.length === 0 && only.includes(leader)) await open(leader);
  }

  // By name, so that the order of giving does not decide between files that claim each other.
  for (const [done, file] of only.toSorted(byName).entries()) {
    onFile?.(done);
    if (given.length > 1 && !claimed.has(file)) await open(file);
  }
  return claims;
}

/** The files to read, in the given order, without those that are read as part of another. */
export async function planFiles(
  given: InputFile[],
  options: PlanOptions = {},
): Promise<PlannedFile[]> {
  const claims = await findClaims(given, options);
  const taken = new Set<InputFile>();
  const leaders = new Set<InputFile>();
  const widestFirst = [...claims].sort(([, first], [, second]) => second.length - first.length);
  for (const [file, companions] of widestFirst) {
    if (taken.has(file)) continue;
    leaders.add(file);
    // A leader stays, or the files that only it reads would be lost.
    for (const companion of companions) if (!leaders.has(companion)) taken.add(companion);
  }
  return (options.only ?? given)
    .filter((file) => !taken.has(file))
    .map((file) => ({
      file,
      companions: (claims.get(file) ?? []).filter((companion) => taken.has(companion)),
    }));
}
