import { isBlank, LINE_BREAK, readText } from "../containers/text.ts";
import { recordTooLarge } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { MAX_RECORD_BYTES } from "../limits.ts";
import { parseJson } from "./parse-json.ts";

export interface JsonValue {
  /** Where the value starts, from 1. */
  line: number;
  value: unknown;
}

/** The value on each line that is not blank. */
export async function* readJsonLines(file: InputFile): AsyncIterable<JsonValue> {
  for await (const { line, text } of readLines(file)) {
    if (isBlank(text)) continue;
    // Trimming also drops the byte order marks that joining files leaves at the start of lines.
    yield { line, value: parseJson(text.trim(), { file, spot: `line ${line}` }) };
  }
}

/** Node's readline has no limit on a line's length, and would hold a whole file that has no breaks. */
export async function* readLines(file: InputFile): AsyncGenerator<{ line: number; text: string }> {
  let line = 1;
  let text = "";
  let bytes = 0;
  let endedInReturn = false;
  for await (const chunk of readText(file)) {
    const continuesBreak = endedInReturn && chunk.startsWith("\n");
    const pieces = chunk.slice(continuesBreak ? 1 : 0).split(LINE_BREAK);
    endedInReturn = chunk.endsWith("\r");
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) {
        yield { line, text };
        line += 1;
        text = "";
        bytes = 0;
      }
      text += piece;
      bytes += Buffer.byteLength(piece);
      if (bytes > MAX_RECORD_BYTES) throw recordTooLarge({ file, spot: `line ${line}` });
    }
  }
  yield { line, text };
}
