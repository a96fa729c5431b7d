import { sumBy } from "#lib/lists/sums.ts";
import { ErrorReply, isTomscopeError, TomscopeError } from "#lib/schema/errors.ts";
import type { BrowserFile } from "#lib/schema/models/browser-model.ts";

const CACHE_NAME = "tomscope-models";

/** `undefined` over plain HTTP and in some private windows, where browsers keep nothing for us. */
function openCache(): Promise<Cache | undefined> {
  return Promise.resolve(globalThis.caches?.open(CACHE_NAME)).catch(() => undefined);
}

function keyOf({ parts }: BrowserFile): string {
  return parts[0] ?? "";
}

/** Those that would have to be downloaded. */
export async function missingFiles(files: BrowserFile[]): Promise<BrowserFile[]> {
  const cache = await openCache();
  const kept = await Promise.all(files.map((file) => cache?.match(keyOf(file))));
  return files.filter((_, index) => !kept[index]);
}

export function totalBytes(files: BrowserFile[]): number {
  return sumBy(files, ({ bytes }) => bytes);
}

export async function forgetModels(): Promise<void> {
  await globalThis.caches?.delete(CACHE_NAME);
}

interface Hooks {
  signal: AbortSignal;
  onBytes(count: number): void;
}

/** The app says why, such as that the model is gated. A static host has only a status. */
async function refusalIn(response: Response): Promise<Error> {
  const reply = ErrorReply.safeParse(await response.json().catch(() => null));
  return reply.success
    ? new TomscopeError("unreachable", reply.data.error.message)
    : new Error(`HTTP ${response.status}`);
}

async function downloadPart(address: string, { signal, onBytes }: Hooks): Promise<Blob> {
  const response = await fetch(address, { signal, cache: "no-store" });
  if (!response.ok || !response.body) throw await refusalIn(response);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onBytes(chunk.length);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob();
}

async function download(file: BrowserFile, hooks: Hooks): Promise<Blob> {
  try {
    const parts: Blob[] = [];
    for (const address of file.parts) parts.push(await downloadPart(address, hooks));
    const whole = new Blob(parts);
    if (whole.size !== file.bytes) throw new Error(`${whole.size} of ${file.bytes} bytes came`);
    return whole;
  } catch (cause) {
    if (isTomscopeError(cause)) throw cause;
    const reason = cause instanceof Error ? cause.message : String(cause);
    const message = `${file.name} could not be downloaded (${reason}). Run again to go on.`;
    throw new TomscopeError("unreachable", message, { cause });
  }
}

export async function readFile(file: BrowserFile, hooks: Hooks): Promise<Blob> {
  const cache = await openCache();
  const kept = await cache?.match(keyOf(file));
  if (kept) return kept.blob();
  const whole = await download(file, hooks);
  // With the browser's storage full, the model still runs this once.
  await cache?.put(keyOf(file), new Response(whole)).catch(() => {});
  return whole;
}
