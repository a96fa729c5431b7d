// Events as a model writes them, one a line: `3: move(Anne, marble, box)`.
import { EVENT_FIELDS, EventKind, EventLine, MOST_EVENT_LINES } from "#lib/schema/given-events.ts";
import type { Range } from "#lib/text/range.ts";

export const EVENTS_OPENING = "<events>";
export const EVENTS_CLOSING = "</events>";

const LONGEST_LINE = 1000;
const LINE = /^[-*\s]*(\d{1,4})\s*[:.)]\s*`?([a-z]+)\s*\((.*)\)[`.,;\s]*$/i;
const QUOTES = /^["'“]|["'”]$/g;

export interface WrittenLine extends Range {
  /** `null` where the line is not an event of this story. */
  event: EventLine | null;
}

function readEvent(text: string, sentenceCount: number): EventLine | null {
  const [, number, word = "", listed = ""] = LINE.exec(text.slice(0, LONGEST_LINE)) ?? [];
  const kind = EventKind.safeParse(word.toLowerCase()).data;
  if (!kind || Number(number) > sentenceCount) return null;
  const parts = listed.split(",").map((part) => part.trim());
  // Only a state is a phrase, which may have commas of its own.
  if (kind === "state") parts.push(parts.splice(EVENT_FIELDS.state.length - 1).join(", "));
  const names = parts.map((part) => part.replace(QUOTES, ""));
  // A move by nobody still says where the thing is.
  const meant = kind === "move" && names.length === EVENT_FIELDS.in.length ? "in" : kind;
  return EventLine.safeParse({ sentence: Number(number) - 1, kind: meant, names }).data ?? null;
}

/** The lines of a reply, after any thinking and between its tags. */
export function writtenLines(output: string, sentenceCount: number): WrittenLine[] {
  const after = (mark: string): number =>
    output.includes(mark) ? output.lastIndexOf(mark) + mark.length : 0;
  const from = Math.max(after("</think>"), after(EVENTS_OPENING));
  const [listed = ""] = output.slice(from).split(EVENTS_CLOSING, 1);
  return [...listed.matchAll(/\S[^\r\n]*/g)]
    .filter(({ 0: text }) => !text.startsWith("```"))
    .slice(0, MOST_EVENT_LINES)
    .map(({ 0: text, index }) => ({
      start: from + index,
      end: from + index + text.length,
      event: readEvent(text, sentenceCount),
    }));
}

export function readEvents(output: string, sentenceCount: number): EventLine[] {
  return writtenLines(output, sentenceCount).flatMap(({ event }) => event ?? []);
}
