import { wordSet } from "#lib/text/tokens.ts";
import type { Story } from "../events.ts";
import { actorsOf } from "../events.ts";
import type { Moment, StoryQuestion } from "../question.ts";
import type { Cursor } from "./cursor.ts";

const PLACING = wordSet("put place hide leave move store");
const FIRST = ["first", "originally", "initially", "at first", "at beginning", "beginning"];
const LAST = ["last", "finally"];

/** "Where did Ann put the pie?" asks where it was once she had put it there. */
export function readPlacing(cursor: Cursor, story: Story): StoryQuestion | null {
  const person = cursor.takeName("PERSON");
  let isFirst = cursor.take(...FIRST);
  let isLast = cursor.take(...LAST);
  if (!cursor.takeOneOf(PLACING)) return null;
  const thing = cursor.takeName("THING");
  isFirst ||= cursor.take(...FIRST);
  isLast ||= cursor.take(...LAST);
  if (person === null || thing === null || !cursor.isDone) return null;

  const placings = story.events.filter(
    (event) =>
      /^(?:contain|move|carry)$/.test(event.kind) && "object" in event && event.object === thing,
  );
  const own = placings.filter((event) => actorsOf(event).includes(person));
  const meant = own.at(isLast ? -1 : 0);
  if (meant?.kind !== "move" || (own.length > 1 && isFirst === isLast)) return null;
  const next = placings[placings.indexOf(meant) + 1];
  const untilNext: Moment = next
    ? { kind: "before", event: story.events.indexOf(next) }
    : { kind: "now" };
  const moment: Moment = meant === placings[0] ? { kind: "beginning" } : untilNext;
  return { chain: [], matter: { kind: "place", thing }, moment };
}
