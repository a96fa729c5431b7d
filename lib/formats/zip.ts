import { open, stat } from "node:fs/promises";
import { type FileEntry, Reader, registerCodec, ZipReader } from "@zip.js/zip.js";
import { Decompress } from "fzstd";
import { isTomscopeError } from "#lib/schema/errors.ts";
import { allowedExpansion, expandsTooFar } from "./expansion.ts";
import { badFile, type Place, quote, tooLarge } from "./faults.ts";
import type { InputFile } from "./format.ts";
import { describeCount, MAX_ZIP_MEMBERS, MEGABYTE } from "./limits.ts";

const SIGNATURE = "PK\x03\x04";
const ZSTANDARD_METHOD = 93;
/** Four bytes of Zstandard can stand for 128 KB, so little is fed at a time. */
const ZSTANDARD_SIP_BYTES = 1024;
/** As in the reference decoder. */
const MAX_WINDOW_BYTES = 128 * MEGABYTE;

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
  const zip = new ZipReader(new FileReader(file.path, size), { useWebWorkers: false });
  const members = new Map<string, ZipMember>();
  let count = 0;
  let unpackedBytes = 0;
  try {
    for await (const entry of zip.getEntriesGenerator()) {
      count += 1;
      unpackedBytes += entry.uncompressedSize;
      requireWithinLimits(file, { size, count, unpackedBytes });
      if (entry.directory) continue;
      const { filename: name, compressedSize: packedBytes } = entry;
      members.set(name, { name, packedBytes, text: () => readMember(file, entry) });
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
      `it holds more than the limit of ${describeCount(MAX_ZIP_MEMBERS)} files. Split it.`,
    );
  }
  if (unpackedBytes > allowedExpansion(size)) throw expandsTooFar(file, size);
}

async function* readMember(file: InputFile, entry: FileEntry): AsyncGenerator<string> {
  let fail: (error: unknown) => void;
  const pipe = new TransformStream<Uint8Array, Uint8Array>({
    start(controller) {
      fail = (error) => controller.error(error);
    },
  });
  entry.getData(pipe.writable, { checkSignature: true }).catch((error) => fail(error));
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for await (const bytes of pipe.readable) yield decoder.decode(bytes, { stream: true });
    yield decoder.decode();
  } catch (error) {
    throw damaged({ file, spot: quote(entry.filename) }, error);
  }
}

function damaged(place: Place, error: unknown): Error {
  if (isTomscopeError(error)) return error;
  if (error instanceof Error && error.cause) return damaged(place, error.cause);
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
      const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - offset)));
      const { bytesRead } = await handle.read(bytes, 0, bytes.length, offset);
      return bytes.subarray(0, bytesRead);
    } finally {
      await handle.close();
    }
  }
}

/** Node 20 has no Zstandard, which Inspect uses. A member may hold several frames. */
class ZstandardStream {
  readonly writable: WritableStream<Uint8Array>;
  readonly readable: ReadableStream<Uint8Array>;

  constructor() {
    const input = new TransformStream<Uint8Array, Uint8Array>();
    const blocks = unpackZstandard(input.readable);
    this.writable = input.writable;
    this.readable = new ReadableStream({
      async pull(controller) {
        const { done, value } = await blocks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      async cancel() {
        await blocks.return(undefined);
      },
    });
  }
}

async function* unpackZstandard(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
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

registerCodec({
  compressionMethod: ZSTANDARD_METHOD,
  format: "zstd",
  DecompressionStream: ZstandardStream,
});
