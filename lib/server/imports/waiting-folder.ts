import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { FileSample, UploadedFile } from "#lib/schema/files/upload.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Store } from "#lib/server/store/store.ts";

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;
const UPLOAD_ID = /^[0-9a-f]+$/;

function rootOf(store: Store): string {
  return path.join(store.directory, "waiting");
}

function gone(): TomscopeError {
  return new TomscopeError("not-found", "These files are no longer waiting. Upload them again.");
}

/**
 * An upload's files and what is known of them, all outside the database. While the upload's job
 * is active only the job writes here, and otherwise only the web process.
 */
export class WaitingFolder {
  readonly #path: string;

  constructor(
    store: Store,
    readonly id: string,
  ) {
    if (!UPLOAD_ID.test(id)) throw gone();
    this.#path = path.join(rootOf(store), id);
  }

  static async create(store: Store): Promise<WaitingFolder> {
    const folder = new WaitingFolder(store, randomId());
    await mkdir(folder.#path, { recursive: true });
    await folder.writeFiles([]);
    return folder;
  }

  /** Files lie under ids of ours, so that no sender's name chooses a path. */
  pathOf(fileId: string): string {
    return path.join(this.#path, fileId);
  }

  readFiles(): Promise<UploadedFile[]> {
    return this.#read("files.json");
  }

  writeFiles(files: UploadedFile[]): Promise<void> {
    return this.#write("files.json", files);
  }

  readSample(fileId: string): Promise<FileSample> {
    return this.#read(`${fileId}.json`);
  }

  writeSample(fileId: string, sample: FileSample): Promise<void> {
    return this.#write(`${fileId}.json`, sample);
  }

  remove(): Promise<void> {
    // A job that is being stopped may still write a file here.
    return rm(this.#path, { recursive: true, force: true, maxRetries: 5 });
  }

  async #read<Content>(name: string): Promise<Content> {
    try {
      return JSON.parse(await readFile(this.pathOf(name), "utf8"));
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === "ENOENT" ? gone() : error;
    }
  }

  /** By renaming, so that a reader never meets half of it. */
  async #write(name: string, content: unknown): Promise<void> {
    const draft = this.pathOf(`${randomId()}.draft`);
    await writeFile(draft, JSON.stringify(content));
    await rename(draft, this.pathOf(name));
  }
}

/** Removes each waiting upload in which nothing has changed for a day. */
export async function removeAbandonedUploads(store: Store): Promise<void> {
  await mkdir(rootOf(store), { recursive: true });
  for (const id of await readdir(rootOf(store))) {
    const folder = path.join(rootOf(store), id);
    // It may be discarded at this moment.
    const stats = await stat(folder).catch(() => null);
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) {
      await rm(folder, { recursive: true, force: true });
    }
  }
}
