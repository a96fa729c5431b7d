import { createReadStream, type ReadStream, type Stats } from "node:fs";
import { open, stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { LRUCache } from "lru-cache";
import { isTomscopeError } from "#lib/schema/errors.ts";
import { badFile, tooLarge } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { quietly } from "../format.ts";
import { describeBytes, MAX_FILE_BYTES } from "../limits.ts";
import { allowedExpansion, expandsTooFar } from "./expansion.ts";

export const CHUNK_BYTES = 256 * 1024;
const GZIP_SIGNATURE = Buffer.from([0x1f, 0x8b]);

/** A file is opened many times while its format is sought, but need be measured only once. */
const measuredGzips = new LRUCache<string, true>({ max: 1000 });

/** The file's content in pieces, unpacked if it is gzipped. Progress counts the bytes on disk. */
export async function* readBytes(file: InputFile): AsyncGenerator<Buffer> {
  try {
    const stats = await stat(file.path);
    requireRegularFile(file, stats);
    const isPacked = await isGzip(file);
    if (isPacked) await measureGzip(file, stats);
    // Each read takes a buffer of this size. Full ones for small files keep the collector running.
    const highWaterMark = Math.min(CHUNK_BYTES, stats.size + 1);
    const stream = createReadStream(file.path, { highWaterMark });
    let total = 0;
    for await (const bytes of isPacked ? gunzip(stream) : stream) {
      total = isPacked ? stream.bytesRead : total + bytes.length;
      file.onBytes?.(total);
      yield bytes;
    }
  } catch (error) {
    throw explain(file, error);
  }
}

/** The first 256 KB, by which formats know their files. Not counted as progress. */
export async function readFirstBytes(file: InputFile): Promise<Buffer> {
  for await (const bytes of readBytes(quietly(file))) return bytes;
  return Buffer.alloc(0);
}

/** Bytes as they lie on disk. Fewer than asked for where the file ends. */
export async function readRange(
  file: Pick<InputFile, "path">,
  start: number,
  length: number,
): Promise<Buffer> {
  const handle = await open(file.path);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, start);
    return buffer.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}

export async function isGzip(file: InputFile): Promise<boolean> {
  return GZIP_SIGNATURE.equals(await readRange(file, 0, GZIP_SIGNATURE.length));
}

/** A log that was appended to has a gzip member for each write, so small pieces are joined. */
async function* gunzip(packed: ReadStream): AsyncGenerator<Buffer> {
  const pieces: Buffer[] = [];
  let length = 0;
  // A failure on either side destroys the last stream, and so surfaces while it is iterated.
  for await (const piece of pipeline(packed, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})) {
    pieces.push(piece);
    length += piece.length;
    if (length < CHUNK_BYTES) continue;
    yield Buffer.concat(pieces.splice(0));
    length = 0;
  }
  if (length > 0) yield Buffer.concat(pieces);
}

/** The size that gzip states can be false. Unpacking is far quicker than parsing, so it is done first. */
async function measureGzip(file: InputFile, { size, mtimeMs }: Stats): Promise<void> {
  const key = `${size} ${mtimeMs} ${file.path}`;
  if (measuredGzips.has(key)) return;
  let total = 0;
  for await (const { length } of gunzip(createReadStream(file.path))) {
    total += length;
    if (total > allowedExpansion(size)) throw expandsTooFar(file, size);
  }
  measuredGzips.set(key, true);
}

function requireRegularFile(file: InputFile, stats: Stats): void {
  if (stats.isDirectory()) throw badFile({ file }, "this is a folder. Give the files inside it.");
  if (!stats.isFile()) {
    throw badFile({ file }, "this is a pipe or a device. Save its content to a file first.");
  }
  if (stats.size > MAX_FILE_BYTES) {
    throw tooLarge({ file }, `it is over the limit of ${describeBytes(MAX_FILE_BYTES)}. Split it.`);
  }
}

function explain(file: InputFile, error: unknown): unknown {
  if (isTomscopeError(error)) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === undefined) return error;
  if (code === "ENOENT") return badFile({ file }, "there is no such file. Check the path.");
  if (code.startsWith("Z_")) {
    return badFile({ file }, `this gzip file is damaged or cut short (${message}). Copy it again.`);
  }
  return badFile({ file }, `cannot be read (${code}). Check its path and permissions.`);
}
