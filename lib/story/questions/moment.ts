import { wordSet } from "#lib/text/tokens.ts";
import type { Story, StoryEvent } from "../events.ts";
import { actorsOf } from "../events.ts";
import type { Moment } from "../question.ts";
import type { Cursor } from "./cursor.ts";
import { readTerms, withoutFillers } from "./names.ts";

const BEGINNING = [
  "at very beginning",
  "at beginning",
  "at start",
  "at first",
  "beginning",
  "begin with",
  "originally",
  "initially",
];
const MOVING = wordSet("moved moves put puts placed places hid hides took takes carried carries");
const LEAVING = wordSet("left leaves exited exits");
const RETURNING = ["returned", "returns", "came back", "comes back", "got back"];
const TELLING = wordSet("told tells called calls phoned phones texted texts spoke lied lies");
const TALK = ["phone call", "call", "text message", "text", "message", "conversation", "lie"];

/** Reads the end of a question, which may say what time it asks about. */
export function takeMoment(cursor: Cursor, thing: string, story: Story): Moment | null {
  if (cursor.take(...BEGINNING)) {
    cursor.take("of story");
    return { kind: "beginning" };
  }
  const isBefore = cursor.take("before");
  if (!isBefore && !cursor.take("when")) {
    cursor.take("at end of story", "at end", "end", "at moment", "reality");
    return { kind: "now" };
  }
  if (isBefore && cursor.peek() === "while") return takeQuotedNote(cursor, story);
  if (isBefore && cursor.take(...TALK)) return beforeOnly(story, (event) => event.kind === "tell");
  const person = cursor.takeName("PERSON");
  if (isBefore && person !== null && cursor.takeOneOf(TELLING))
    return takeTelling(cursor, person, story);
  if (isBefore && person !== null && cursor.take(...RETURNING)) {
    const left = story.events.findIndex((it) => it.kind === "leave" && it.who.includes(person));
    const since = left < 0 ? [] : story.events.slice(left);
    return beforeOnly(
      story,
      (it) => it.kind === "enter" && it.who.includes(person) && since.includes(it),
    );
  }
  const isMeant = isBefore && cursor.takeOneOf(MOVING) ? takeMove(cursor, thing) : takeExit(cursor);
  if (person === null || isMeant === null) return null;
  // Something that was done twice is taken to mean the last time, as ExploreToM does.
  return before(
    story.events.findLastIndex((event) => actorsOf(event).includes(person) && isMeant(event)),
  );
}

/** ExploreToM sometimes names a move by quoting the note on who perceived it. */
function takeQuotedNote(cursor: Cursor, { events, sentences, cast }: Story): Moment | null {
  const wording = (sentence: number): string =>
    withoutFillers(readTerms(sentences[sentence] ?? "", cast))
      .map(({ word, name }) => name ?? word)
      .join(" ");
  const quoted = cursor
    .takeRest()
    .map(({ word, name }) => name ?? word)
    .join(" ");
  return before(
    events.findLastIndex(({ notedIn }) => notedIn.some((note) => wording(note) === quoted)),
  );
}

function before(event: number): Moment | null {
  return event < 0 ? null : { kind: "before", event };
}

/** "The call" names a moment only where there was one call. */
function beforeOnly({ events }: Story, isMeant: EventTest): Moment | null {
  return events.filter(isMeant).length === 1 ? before(events.findIndex(isMeant)) : null;
}

/** "Before Kim told him" and "before Sam was told" read alike once "was" is dropped. */
function takeTelling(cursor: Cursor, person: string, story: Story): Moment | null {
  const hearer = cursor.takeName("PERSON");
  cursor.take("him", "her");
  const involves = (event: StoryEvent, name: string): boolean =>
    event.kind === "tell" && (event.who === name || (event.to?.includes(name) ?? false));
  return beforeOnly(story, (event) => involves(event, person) && involves(event, hearer ?? person));
}

type EventTest = (event: StoryEvent) => boolean;

function takeMove(cursor: Cursor, asked: string): EventTest {
  const object = cursor.takeName("THING") ?? asked;
  cursor.take("into");
  const target = cursor.takeName("THING");
  cursor.take("leaving THING original location");
  return (event) => {
    if ((event.kind !== "move" && event.kind !== "carry") || event.object !== object) return false;
    return target === null || target === (event.kind === "move" ? event.container : event.room);
  };
}

function takeExit(cursor: Cursor): EventTest | null {
  if (!cursor.takeOneOf(LEAVING)) return null;
  const room = cursor.takeName("THING");
  return (event) => event.kind === "leave" && (room === null || event.room === room);
}
