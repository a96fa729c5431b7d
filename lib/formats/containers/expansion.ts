import { tooLarge } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { describeBytes, FREE_EXPANSION_BYTES, MAX_EXPANSION, MAX_FILE_BYTES } from "../limits.ts";

/** The most that a zip or gzip file of this size may unpack to. */
export function allowedExpansion(packedBytes: number): number {
  return Math.min(Math.max(packedBytes * MAX_EXPANSION, FREE_EXPANSION_BYTES), MAX_FILE_BYTES);
}

export function expandsTooFar(file: InputFile, packedBytes: number): Error {
  const message =
    allowedExpansion(packedBytes) === MAX_FILE_BYTES
      ? `it would unpack to over the limit of ${describeBytes(MAX_FILE_BYTES)}. Split it.`
      : `it would unpack to over ${describeBytes(FREE_EXPANSION_BYTES)} and over ${MAX_EXPANSION} times its size, which is the limit. Give its content as uncompressed JSON or CSV.`;
  return tooLarge({ file }, message);
}
