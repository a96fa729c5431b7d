import type { Span } from "#lib/schema/record.ts";
import { countCodePoints, type Range } from "#lib/text/range.ts";

/** A stretch of one call's raw output, in code points. */
export type Place = Omit<Span, "text">;

/** Where in the raw output a text starts. */
export type Origin = Omit<Place, "end">;

/** Where a part of a span starts, given its index in the span's text. */
export function originWithin({ call, start, text }: Span, index: number): Origin | undefined {
  return index === -1 ? undefined : { call, start: start + countCodePoints(text.slice(0, index)) };
}

export type Piece = Range & { isMarked: boolean };

/** Pieces in UTF-16 units that join up to the text. Marks that overlap make one piece. */
export function cutAtMarks(text: string, origin: Origin, marks: Place[]): Piece[] {
  const near = marks.filter(
    ({ call, start, end }) =>
      call === origin.call && end > origin.start && start < origin.start + text.length,
  );
  if (near.length === 0) return [{ start: 0, end: text.length, isMarked: false }];

  const pieces: Piece[] = [];
  for (const [index, character] of Array.from(text).entries()) {
    const at = origin.start + index;
    const isMarked = near.some(({ start, end }) => start <= at && at < end);
    const last = pieces.at(-1);
    const start = last?.end ?? 0;
    if (last?.isMarked === isMarked) last.end += character.length;
    else pieces.push({ start, end: start + character.length, isMarked });
  }
  return pieces;
}
