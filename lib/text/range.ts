/** A stretch of text in UTF-16 offsets, the unit used until a record is written. */
export type Range = { start: number; end: number };

export function slice(text: string, range: Range): string {
  return text.slice(range.start, range.end);
}

const SPACE = /\s/;

export function trim(text: string, range: Range): Range {
  let { start, end } = range;
  while (start < end && SPACE.test(text.charAt(start))) start++;
  while (end > start && SPACE.test(text.charAt(end - 1))) end--;
  return { start, end };
}

export function overlaps(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}

/** Whether two stretches of a trace share any text. */
export function meets(a: Range & { call: number }, b: Range & { call: number }): boolean {
  return a.call === b.call && overlaps(a, b);
}

/** The UTF-16 offset that lies so many code points on from another, or the text's end. */
export function afterCodePoints(text: string, from: number, count: number): number {
  let offset = from;
  for (let left = count; left > 0 && offset < text.length; left--) {
    offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  }
  return offset;
}

/** Like `slice`, with offsets in code points. */
export function sliceCodePoints(text: string, start: number, end: number): string {
  const from = afterCodePoints(text, 0, start);
  return text.slice(from, afterCodePoints(text, from, end - start));
}

const SURROGATE_PAIR = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;

/** Converts UTF-16 offsets to code points. It walks on from the last one, so ask in order. */
export function codePointCounter(text: string): (offset: number) => number {
  const pairs = Array.from(text.matchAll(SURROGATE_PAIR), (match) => match.index);
  let passed = 0;
  return (offset) => {
    while ((pairs[passed] ?? Infinity) < offset) passed++;
    while ((pairs[passed - 1] ?? -1) >= offset) passed--;
    return offset - passed;
  };
}

export function countCodePoints(text: string): number {
  return codePointCounter(text)(text.length);
}
