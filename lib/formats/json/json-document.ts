import { readText } from "../containers/text.ts";
import { badFile, type Place, recordTooLarge } from "../faults.ts";
import type { InputFile } from "../format.ts";
import { MAX_RECORD_BYTES } from "../limits.ts";
import type { JsonValue } from "./json-lines.ts";
import { parseJson } from "./parse-json.ts";

/** Streams the objects of a JSON array, or objects that follow each other over many lines. */
export async function* readJsonDocument(file: InputFile): AsyncIterable<JsonValue> {
  const splitter = new ObjectSplitter(file);
  for await (const chunk of readText(file)) yield* splitter.split(chunk);
  splitter.finish();
}

/**
 * Finds where each outermost object ends, so that only one is in memory at a time. Unlike
 * `JsonScanner`, it asks for no commas between them and no array around them.
 */
class ObjectSplitter {
  private line = 1;
  private inArray = false;
  private inString = false;
  private escaped = false;
  private depth = 0;
  private record = { line: 1, text: "", bytes: 0 };

  constructor(private readonly file: InputFile) {}

  *split(chunk: string): Generator<JsonValue> {
    let start = 0;
    for (let at = 0; at < chunk.length; at += 1) {
      const character = chunk.charAt(at);
      if (this.depth === 0) {
        start = at;
        this.readBetweenRecords(character);
      } else if (this.endsRecord(character)) {
        this.append(chunk.slice(start, at + 1));
        const { line, text } = this.record;
        yield { line, value: parseJson(text, this.place(line)) };
      }
      if (character === "\n") this.line += 1;
    }
    if (this.depth > 0) this.append(chunk.slice(start));
  }

  finish(): void {
    if (this.depth > 0) {
      throw badFile(
        this.place(this.record.line),
        "the record that starts here is never closed. Mend it, or copy the file again if it was cut short.",
      );
    }
    if (this.inArray) {
      throw badFile(
        this.place(this.line),
        'the array has no closing "]". Add it, or copy the file again if it was cut short.',
      );
    }
  }

  private readBetweenRecords(character: string): void {
    if (character === "{") {
      this.depth = 1;
      this.record = { line: this.line, text: "", bytes: 0 };
    } else if (character === (this.inArray ? "]" : "[")) {
      this.inArray = !this.inArray;
    } else if (!/[\s,]/.test(character)) {
      throw badFile(
        this.place(this.line),
        `found ${JSON.stringify(character)} where a record should start. Write each record as a JSON object: {"story": …, "question": …}.`,
      );
    }
  }

  private endsRecord(character: string): boolean {
    if (this.inString && character === "\n") {
      throw badFile(
        this.place(this.line),
        "this is not valid JSON: a string is still open at the end of the line. Close its quote, and write line breaks in it as \\n.",
      );
    }
    if (this.escaped) this.escaped = false;
    else if (character === '"') this.inString = !this.inString;
    else if (this.inString) this.escaped = character === "\\";
    else if (character === "{") this.depth += 1;
    else if (character === "}") this.depth -= 1;
    return this.depth === 0;
  }

  private append(text: string): void {
    this.record.text += text;
    this.record.bytes += Buffer.byteLength(text);
    if (this.record.bytes > MAX_RECORD_BYTES) throw recordTooLarge(this.place(this.record.line));
  }

  private place(line: number): Place {
    return { file: this.file, spot: `line ${line}` };
  }
}
