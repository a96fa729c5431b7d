import { randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { throwIfCancelled } from "#lib/models/cancellation.ts";
import { type HubFile, LONGEST_SILENCE_MS, openHubFile, unreachable } from "./hub-client.ts";
import { unavailable } from "./model-files.ts";

const PARTIAL = ".part";
const PARTIAL_CONTENT = 206;
/** A download that is still alive has written, or given up, by then. */
const ABANDONED_AFTER_MS = 5 * LONGEST_SILENCE_MS;

export interface Download extends HubFile {
  size: number | undefined;
  destination: string;
  signal?: AbortSignal;
  onBytes: (count: number) => void;
}

/** The destination appears only when it is whole, so several processes may fetch it at once. */
export async function download(job: Download): Promise<void> {
  const { model, name, destination, signal } = job;
  const folder = path.dirname(destination);
  const partial = `${destination}.${randomUUID()}${PARTIAL}`;
  try {
    await mkdir(folder, { recursive: true });
    await removeAbandoned(folder);
    await writeFile(partial, bytesOf(job), { flush: true, signal });
    await rename(partial, destination);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throwIfCancelled(signal);
    // `fetch` wraps the errors of its sockets, so a bare one is the disk's.
    if (error instanceof Error && "syscall" in error && "code" in error) {
      throw unavailable(
        `${name} of ${model} could not be saved in ${folder} (${error.code}). Free some space, or set TOMSCOPE_CACHE to a folder that you can write to.`,
        error,
      );
    }
    throw unreachable(error, `Could not download ${name} of ${model}`);
  }
}

/** Weights run to gigabytes, so a connection that breaks is taken up again while that brings more. */
async function* bytesOf(job: Download): AsyncIterable<Uint8Array> {
  const { size, signal, onBytes } = job;
  let received = 0;
  let response = await openHubFile(job, signal);
  for (;;) {
    const before = received;
    try {
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        received += chunk.length;
        onBytes(chunk.length);
        yield chunk;
      }
      break;
    } catch (error) {
      if (received === before) throw error;
      response = await openHubFile(job, signal, received);
      if (response.status === PARTIAL_CONTENT) continue;
      await response.body?.cancel();
      throw error;
    }
  }
  if (received !== (size ?? received)) throw new Error(`${received} of ${size} bytes came`);
}

/** A process that is killed cannot remove its own. */
async function removeAbandoned(folder: string): Promise<void> {
  const partials = (await readdir(folder)).filter((name) => name.endsWith(PARTIAL));
  for (const file of partials.map((name) => path.join(folder, name))) {
    const stats = await stat(file).catch(() => null);
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) await rm(file, { force: true });
  }
}
