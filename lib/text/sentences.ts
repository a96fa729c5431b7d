import { matchFrom } from "./patterns.ts";
import { type Range, slice, trim } from "./range.ts";

export type Sentence = Range & { marker: string | null };

const BOLD = String.raw`(?:\*\*)?`;
const LABEL = String.raw`(?:[Ss]tep|STEP|[Rr]ule|RULE) ?#?\d{1,5}|R\d{1,3}(?=[:.)])`;
const LABEL_END = String.raw`${BOLD}(?:[:.)：](?!\d)| [-–—](?= )|$)`;
const CHINESE_LABEL = String.raw`(?:步骤|规则) ?\d{1,5}[:：.、]|第[一二三四五六七八九十\d]{1,4}步[:：，、]`;
const NUMBER = String.raw`\d{1,5}(?:\.\d{1,2}){0,3}[.)](?=[\s*\p{sc=Han}]|$)|\(\d{1,5}\)(?=\s)`;
const CHINESE_NUMBER = String.raw`[\d一二三四五六七八九十]{1,4}[、．）]|（\d{1,4}）|[①-⑳]`;
const NUMBERED = `(?:${LABEL})${LABEL_END}|${CHINESE_LABEL}|${NUMBER}|${CHINESE_NUMBER}`;
const BULLET = String.raw`[-*+–](?=\s)|[•◦▪·]`;
const LINE_MARKER = new RegExp(
  String.raw`(?:#{1,6} )?(?:(?:${BULLET}) ?(?=${BOLD}(?:${LABEL})))?${BOLD}(${NUMBERED}|${BULLET}|[a-z]\)(?=\s))`,
  "uy",
);
const INLINE_MARKER = new RegExp(`${BOLD}(${NUMBERED})`, "uy");

const CLOSERS = String.raw`(?:\\?["'”’)\]*」』）]){0,4}`;
const BEFORE_FIRST_ITEM = `:(?= (?:1[.)]|Step 1:) )`;
const SENTENCE_END = new RegExp(
  String.raw`[.!?…]${CLOSERS}(?=\s)|[。！？]{1,4}${CLOSERS}|${BEFORE_FIRST_ITEM}`,
  "g",
);
const ABBREVIATION = /\b(?:Mrs?|Ms|Mx|Dr|Prof|St|Jr|Sr|vs|cf|approx|e\.g|i\.e)\.$/;
const MAY_END_SENTENCE = /(?:\b(?:[A-Z]|etc|[ap]\.m)\.|\.\.\.|…|[.!?]\\?["'”’)])$/;
const LONE_LETTER = /^[*(]{0,3}[A-Z]\.$/;
const LOWER_CASE = /\p{Ll}/u;

const LINE_BREAK = /[\n\r\u2028\u2029]/g;
const LINE_BREAK_OR_ESCAPE = /[\n\r\u2028\u2029]|\\./g;

/** The lines that hold text. Inside a JSON string (`escaped`), a written \n ends one too. */
export function splitLines(text: string, range: Range, escaped: boolean): Range[] {
  const lines: Range[] = [];
  let start = range.start;
  const endLine = (end: number): void => {
    const line = trim(text, { start, end });
    if (line.start < line.end) lines.push(line);
  };
  for (const match of slice(text, range).matchAll(escaped ? LINE_BREAK_OR_ESCAPE : LINE_BREAK)) {
    const at = range.start + match.index;
    const isEscape = match[0].length === 2;
    const isIndent = match[0] === "\\t" && at === start;
    if (isEscape && !isIndent && match[0] !== "\\n" && match[0] !== "\\r") continue;
    endLine(at);
    start = at + match[0].length;
  }
  endLine(range.end);
  return lines;
}

/**
 * One line's sentences, each with the list marker before it; a marker alone gives an empty one.
 * Intl.Segmenter is not used: it is slow, cuts after "Mr." and "1.", and varies by runtime.
 */
export function splitSentences(text: string, range: Range): Sentence[] {
  const line = slice(text, range);
  const sentences: Sentence[] = [];
  let at = 0;
  while (at < line.length) {
    const marker = matchFrom(at === 0 ? LINE_MARKER : INLINE_MARKER, line, at);
    const start = marker ? afterMarker(line, at + marker[0].length) : at;
    const end = sentenceEnd(line, start);
    const trimmed = trim(text, { start: range.start + start, end: range.start + end });
    sentences.push({
      start: trimmed.start,
      end: trimmed.end,
      marker: marker?.[1]?.replaceAll("*", "") || (marker?.[1] ?? null),
    });
    at = skipSpace(line, end);
  }
  return sentences;
}

function afterMarker(line: string, at: number): number {
  return skipSpace(line, line.startsWith("**", at) ? at + 2 : at);
}

function skipSpace(line: string, at: number): number {
  return trim(line, { start: at, end: line.length }).start;
}

function sentenceEnd(line: string, start: number): number {
  let at = start;
  for (;;) {
    const stop = matchFrom(SENTENCE_END, line, at);
    if (!stop) return line.length;
    at = stop.index + stop[0].length;
    const tail = line.slice(Math.max(start, at - 8), at);
    if (ABBREVIATION.test(tail) || LONE_LETTER.test(tail)) continue;
    if (MAY_END_SENTENCE.test(tail) && LOWER_CASE.test(line.charAt(at + 1))) continue;
    return at;
  }
}
