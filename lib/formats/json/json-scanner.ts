import { badFile, type Place, quote, recordTooLarge } from "../faults.ts";
import { MAX_RECORD_BYTES } from "../limits.ts";
import { parseJson } from "./parse-json.ts";

/** The keys and positions that lead to a value. Empty for the outermost one. */
export type JsonPath = (string | number)[];

/** `enter` asks again for each member or element; a scalar has none, and so is taken. */
export type JsonChoice = "take" | "skip" | "enter";
export type JsonChooser = (path: JsonPath, kind: "object" | "list" | "scalar") => JsonChoice;

export interface JsonPart {
  path: JsonPath;
  /** Where the value starts, from 1. */
  line: number;
  value: unknown;
}

interface Container {
  closer: "}" | "]";
  key: string | number;
  expects: "key" | "colon" | "value" | "comma";
}

/** A key, or a value that is taken or skipped, whose end has not come yet. */
interface Piece {
  use: "key" | "take" | "skip";
  line: number;
  text: string;
  bytes: number;
  depth: number;
  /** A number or a word, which ends only where something else starts. */
  isBare: boolean;
  inString: boolean;
  escaped: boolean;
}

const KINDS: Partial<Record<string, "object" | "list">> = { "{": "object", "[": "list" };
const SPACE = " \t\r\n";
const PUNCTUATION = ",:]}";
const STRING_STOP = /["\\\n]/g;
const STRUCTURE_STOP = /["[\]{}\n]/g;
const BARE_STOP = /[\s,\]}]/g;
const UNFINISHED = -1;

/**
 * Walks JSON that comes in chunks, and holds only the value that is being taken. Streaming parsers
 * refuse Python's bare NaN, so this only finds where a value ends, and `parseJson` reads it.
 */
export class JsonScanner {
  private line = 1;
  private readonly containers: Container[] = [];
  private piece: Piece | null = null;

  constructor(
    private readonly origin: Place,
    private readonly choose: JsonChooser,
  ) {}

  *scan(chunk: string): Generator<JsonPart> {
    let at = 0;
    while (at < chunk.length) {
      const { piece } = this;
      if (piece === null) {
        this.readStructure(chunk.charAt(at));
        if (this.piece === null) at += 1;
        continue;
      }
      const end = this.findEnd(piece, chunk, at);
      this.append(piece, chunk.slice(at, end === UNFINISHED ? undefined : end));
      if (end === UNFINISHED) return;
      at = end;
      yield* this.complete(piece);
    }
  }

  *finish(): Generator<JsonPart> {
    yield* this.scan(" ");
    if (this.piece === null && this.containers.length === 0) return;
    throw badFile(
      this.place(this.piece?.line ?? this.line),
      "the JSON breaks off here. Mend it, or copy the file again if it was cut short.",
    );
  }

  private readStructure(character: string): void {
    if (character === "\n") this.line += 1;
    if (SPACE.includes(character)) return;
    const container = this.containers.at(-1);
    const expects = container?.expects ?? "value";
    const isList = container?.closer === "]";
    const lacksValue = !isList && (expects === "colon" || expects === "value");
    if (character === container?.closer && !lacksValue) {
      this.containers.pop();
    } else if (container && character === "," && expects === "comma") {
      container.expects = isList ? "value" : "key";
    } else if (container && character === ":" && expects === "colon") {
      container.expects = "value";
    } else if (character === '"' && expects === "key") {
      this.startPiece("key", character);
    } else if (expects === "value" && !PUNCTUATION.includes(character)) {
      this.startValue(character, container);
    } else {
      throw this.invalid(`found ${quote(character)} where a ${expects} should come`);
    }
  }

  private startValue(opener: string, container: Container | undefined): void {
    if (container) container.expects = "comma";
    if (typeof container?.key === "number") container.key += 1;
    const kind = KINDS[opener] ?? "scalar";
    const choice = this.choose(this.path(), kind);
    if (choice !== "enter" || kind === "scalar") {
      this.startPiece(choice === "skip" ? "skip" : "take", opener);
    } else if (kind === "list") this.containers.push({ closer: "]", key: -1, expects: "value" });
    else this.containers.push({ closer: "}", key: "", expects: "key" });
  }

  private startPiece(use: Piece["use"], opener: string): void {
    const isBare = !'"[{'.includes(opener);
    const { line } = this;
    this.piece = {
      use,
      line,
      isBare,
      text: "",
      bytes: 0,
      depth: 0,
      inString: false,
      escaped: false,
    };
  }

  private findEnd(piece: Piece, chunk: string, from: number): number {
    if (piece.isBare) return this.findBareEnd(piece, chunk, from);
    let at = piece.escaped ? from + 1 : from;
    while (at <= chunk.length) {
      piece.escaped = false;
      const stop = piece.inString ? STRING_STOP : STRUCTURE_STOP;
      stop.lastIndex = at;
      if (!stop.test(chunk)) return UNFINISHED;
      at = stop.lastIndex;
      const character = chunk.charAt(at - 1);
      if (character === "\\") {
        piece.escaped = true;
        at += 1;
      } else if (character === "\n") {
        if (piece.inString) throw this.invalid("a string is still open at the end of the line");
        this.line += 1;
      } else if (character === '"') piece.inString = !piece.inString;
      else piece.depth += character === "[" || character === "{" ? 1 : -1;
      if (piece.depth === 0 && !piece.inString) return at;
    }
    return UNFINISHED;
  }

  /** The first character always belongs to it, so that scanning moves on. */
  private findBareEnd(piece: Piece, chunk: string, from: number): number {
    BARE_STOP.lastIndex = piece.bytes === 0 ? from + 1 : from;
    return BARE_STOP.exec(chunk)?.index ?? UNFINISHED;
  }

  private append(piece: Piece, text: string): void {
    if (piece.use === "skip" && !piece.isBare) return;
    piece.text += text;
    piece.bytes += Buffer.byteLength(text);
    if (piece.bytes > MAX_RECORD_BYTES) throw recordTooLarge(this.place(piece.line));
  }

  private *complete({ use, text, line }: Piece): Generator<JsonPart> {
    this.piece = null;
    if (use === "skip") return;
    const value = parseJson(text, this.place(line));
    const container = this.containers.at(-1);
    if (use === "key" && container) {
      container.key = String(value);
      container.expects = "colon";
    } else yield { path: this.path(), line, value };
  }

  private path(): JsonPath {
    return this.containers.map(({ key }) => key);
  }

  private invalid(cause: string): Error {
    return badFile(this.place(this.line), `this is not valid JSON: ${cause}. Mend it.`);
  }

  private place(line: number): Place {
    const { file, spot } = this.origin;
    return { file, spot: spot ? `${spot}, line ${line}` : `line ${line}` };
  }
}
