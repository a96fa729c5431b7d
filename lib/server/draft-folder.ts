import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";

/**
 * Lends `work` an empty folder beside `target`, which it fills and then renames, so that `target`
 * is never seen half-written. What is left of the folder afterwards is removed.
 */
export async function withDraftFolder<Result>(
  target: string,
  work: (draft: string) => Promise<Result>,
): Promise<Result> {
  const parent = path.dirname(target);
  const prefix = `.${path.basename(target)}.draft-`;
  await mkdir(parent, { recursive: true });
  await removeAbandonedDrafts(parent, prefix);

  const draft = path.join(parent, `${prefix}${process.pid}-${crypto.randomUUID()}`);
  await mkdir(draft);
  try {
    return await work(draft);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** A write that fails, as on a full disk, leaves the file as it was. */
export function replaceFile(file: string, text: string): Promise<void> {
  return withDraftFolder(file, async (folder) => {
    const draft = path.join(folder, path.basename(file));
    await writeFile(draft, text);
    await rename(draft, file);
  });
}

/** A process that was killed could not remove its draft, which may hold gigabytes. */
async function removeAbandonedDrafts(parent: string, prefix: string): Promise<void> {
  for (const name of await readdir(parent)) {
    if (name.startsWith(prefix) && hasEnded(Number.parseInt(name.slice(prefix.length), 10))) {
      await rm(path.join(parent, name), { recursive: true, force: true });
    }
  }
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
