// zip.js lists the members. They are unpacked here, so that each stops at its stated size and
// none has to be kept as an entry of the library's.

import { type FileHandle, open, stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { crc32, createInflateRaw } from "node:zlib";
import { Reader, ZipReader } from "@zip.js/zip.js";
import { Decompress } from "fzstd";
import { isTomscopeError } from "#lib/schema/errors.ts";
import { formatCount } from "#lib/text/wording.ts";
import { badFile, type Place, quote, tooLarge } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { MAX_ZIP_MEMBERS, MEGABYTE } from "../limits.ts";
import { CHUNK_BYTES } from "./bytes.ts";
import { allowedExpansion, expandsTooFar } from "./expansion.ts";

const SIGNATURE = "PK\x03\x04";
/** A member's own header, which ends with the lengths of a name and an extra field that follow it. */
const HEADER_BYTES = 30;
/** Four bytes of Zstandard can stand for 128 KB, so little is fed at a time. */
const ZSTANDARD_SIP_BYTES = 1024;
/** As in the reference decoder. */
const MAX_WINDOW_BYTES = 128 * MEGABYTE;

type Chunks = AsyncIterable<Uint8Array>;

/** By compression method. Node 20 has no Zstandard, which Inspect uses. */
const UNPACKERS = new Map<number, (chunks: Chunks) => Chunks>([
  [0, (chunks) => chunks],
  // A fault also ends the stream that is returned, and is reported from there.
  [8, (chunks) => pipeline(chunks, createInflateRaw({ chunkSize: CHUNK_BYTES }), () => {})],
  [93, unpackZstandard],
]);

/** All that is kept of an entry. zip.js's own take 9 KB each, and a log has one for each sample. */
interface Extent {
  name: string;
  offset: number;
  packedBytes: number;
  bytes: number;
  /** `null` if it is encrypted. */
  method: number | null;
  checksum: number | undefined;
}

export interface ZipMember {
  name: string;
  /** Its size inside the file, for progress. */
  packedBytes: number;
  /** Its UTF-8 text in pieces, unpacked as they are asked for. */
  text(): AsyncIterable<string>;
}

export function isZip(firstBytes: Buffer): boolean {
  return firstBytes.toString("latin1", 0, SIGNATURE.length) === SIGNATURE;
}

/** The members by name. Where a name repeats, the last one counts. Nothing is held open. */
export async function openZip(file: InputFile): Promise<Map<string, ZipMember>> {
  const { size } = await stat(file.path);
  const zip = new ZipReader(new FileReader(file.path, size));
  const members = new Map<string, ZipMember>();
  let count = 0;
  let unpackedBytes = 0;
  try {
    for await (const entry of zip.getEntriesGenerator()) {
      count += 1;
      unpackedBytes += entry.uncompressedSize;
      requireWithinLimits(file, { size, count, unpackedBytes });
      if (entry.directory) continue;
      const member = memberAt(file, {
        name: entry.filename,
        offset: entry.offset,
        packedBytes: entry.compressedSize,
        bytes: entry.uncompressedSize,
        method: entry.encrypted ? null : entry.compressionMethod,
        checksum: entry.signature,
      });
      members.set(member.name, member);
    }
  } catch (error) {
    throw damaged({ file }, error);
  }
  return members;
}

/** The declared sizes can be trusted, since unpacking stops where a member passes its own. */
function requireWithinLimits(
  file: InputFile,
  { size, count, unpackedBytes }: { size: number; count: number; unpackedBytes: number },
): void {
  if (count > MAX_ZIP_MEMBERS) {
    throw tooLarge(
      { file },
      `it holds more than the limit of ${formatCount(MAX_ZIP_MEMBERS)} files. Split it.`,
    );
  }
  if (unpackedBytes > allowedExpansion(size)) throw expandsTooFar(file, size);
}

function memberAt(file: InputFile, extent: Extent): ZipMember {
  return {
    name: extent.name,
    packedBytes: extent.packedBytes,
    text: () => readMember(file, extent),
  };
}

async function* readMember(file: InputFile, extent: Extent): AsyncGenerator<string> {
  const place = { file, spot: quote(extent.name) };
  const unpack = extent.method === null ? undefined : UNPACKERS.get(extent.method);
  if (!unpack) {
    throw badFile(place, "this is encrypted, or packed in an unusual way. Save the file again.");
  }
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let bytes = 0;
  let checksum = 0;
  try {
    for await (const chunk of unpack(readPacked(file, extent))) {
      if (chunk.length === 0) continue;
      bytes += chunk.length;
      if (bytes > extent.bytes) throw new Error("it is larger than it says");
      checksum = crc32(chunk, checksum);
      yield decoder.decode(chunk, { stream: true });
    }
    if (checksum !== extent.checksum) throw new Error("its checksum is wrong");
    yield decoder.decode();
  } catch (error) {
    throw damaged(place, error);
  }
}

async function* readPacked(file: InputFile, extent: Extent): AsyncGenerator<Uint8Array> {
  const handle = await open(file.path);
  try {
    const header = await readAt(handle, extent.offset, HEADER_BYTES);
    const added = header.readUInt16LE(HEADER_BYTES - 4) + header.readUInt16LE(HEADER_BYTES - 2);
    const start = extent.offset + HEADER_BYTES + added;
    for (let done = 0; done < extent.packedBytes; done += CHUNK_BYTES) {
      yield await readAt(handle, start + done, Math.min(CHUNK_BYTES, extent.packedBytes - done));
    }
  } finally {
    await handle.close();
  }
}

async function readAt(handle: FileHandle, offset: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, offset);
  if (bytesRead < length) throw new Error("it ends too early");
  return buffer;
}

function damaged(place: Place, error: unknown): Error {
  if (isTomscopeError(error)) return error;
  const cause = error instanceof Error ? error.message : String(error);
  return badFile(
    place,
    `this cannot be unpacked (${cause}). Copy the file again, once it is fully written.`,
  );
}

class FileReader extends Reader<string> {
  constructor(
    private readonly path: string,
    size: number,
  ) {
    super(path);
    this.size = size;
  }

  override async readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    const handle = await open(this.path);
    try {
      const bytes = await readAt(handle, offset, Math.max(0, Math.min(length, this.size - offset)));
      return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    } finally {
      await handle.close();
    }
  }
}

/** A member may hold several frames. */
async function* unpackZstandard(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const blocks: Uint8Array[] = [];
  const decompressor: Decompress = new Decompress((block) => {
    if (windowBytesOf(decompressor) > MAX_WINDOW_BYTES) throw new Error("it needs too much memory");
    blocks.push(block);
  });
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += ZSTANDARD_SIP_BYTES) {
      decompressor.push(chunk.subarray(at, at + ZSTANDARD_SIP_BYTES));
      yield* blocks.splice(0);
    }
  }
  decompressor.push(new Uint8Array(), true);
  yield* blocks;
}

/** fzstd grants a frame up to 2 GB, and has no option for less. */
function windowBytesOf(decompressor: Decompress): number {
  return (decompressor as unknown as { s?: { e?: number } }).s?.e ?? 0;
}
