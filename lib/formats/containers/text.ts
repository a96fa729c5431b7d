import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Remedy } from "#lib/schema/reading.ts";
import { badFile, recordTooLarge } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { quietly } from "../format.ts";
import { MAX_RECORD_BYTES } from "../limits.ts";
import { readBytes } from "./bytes.ts";

const USUAL_ENCODINGS = ["windows-1252", "macintosh", "utf-16le", "gb18030", "shift_jis", "utf-8"];
const ENCODING_REMEDY: Remedy = { option: "encoding", candidates: USUAL_ENCODINGS };

export const LINE_BREAK = /\r\n?|\n/;

type Decoder = InstanceType<typeof TextDecoder>;

/** The text of the first 256 KB. Not counted as progress. */
export async function readFirstText(file: InputFile): Promise<string> {
  for await (const text of readText(quietly(file))) return text;
  return "";
}

/** The file's text in pieces, without its byte order mark. Invalid bytes are an error. */
export async function* readText(file: InputFile): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  let line = 1;
  for await (const bytes of readBytes(file)) {
    decoder ??= createDecoder(getBOMEncoding(bytes) ?? file.encoding ?? "utf-8");
    const text = decode(decoder, bytes, file, line);
    line += countLineBreaks(text);
    yield text;
  }
  if (decoder) yield decode(decoder, undefined, file, line);
}

/** For a file that is one record. */
export async function readWholeText(file: InputFile): Promise<string> {
  let whole = "";
  for await (const text of readText(file)) {
    whole += text;
    if (whole.length > MAX_RECORD_BYTES) throw recordTooLarge({ file });
  }
  return whole;
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count += 1;
  return count;
}

export function isBlank(text: string): boolean {
  return !/\S/.test(text);
}

function createDecoder(encoding: string): Decoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new TomscopeError(
      "invalid-request",
      `"${encoding}" is not a known encoding. Give --encoding one such as ${USUAL_ENCODINGS.join(", ")}.`,
      { remedy: ENCODING_REMEDY },
    );
  }
}

/** `bytes` is undefined at the end of the file, where a character may have been cut short. */
function decode(
  decoder: Decoder,
  bytes: Buffer | undefined,
  file: InputFile,
  line: number,
): string {
  try {
    return decoder.decode(bytes, { stream: bytes !== undefined });
  } catch {
    const lossy = new TextDecoder(decoder.encoding).decode(bytes);
    // A later piece may start in the middle of a sound character.
    const fault = lossy.indexOf("\uFFFD", line === 1 ? 0 : 3);
    const spot = `line ${line + countLineBreaks(lossy.slice(0, Math.max(fault, 0)))}`;
    throw badFile(
      { file, spot },
      `this is not valid ${decoder.encoding.toUpperCase()} text. Save the file as UTF-8, or name its encoding, such as --encoding windows-1252.`,
      ENCODING_REMEDY,
    );
  }
}
