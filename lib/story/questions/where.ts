import { wordSet } from "#lib/text/tokens.ts";
import type { Story, StoryEvent } from "../events.ts";
import type { Moment, StoryQuestion } from "../question.ts";
import { actorsOf } from "../scene.ts";
import { Cursor, LOOKING } from "./cursor.ts";
import { readTerms, type Term } from "./names.ts";

const OPENER = /^(?:where(?:['’]s)?|(?:in |at )?(?:which|what) (container|room|place|location))\b/i;
const RETURNING = String.raw`(?:(?:comes?|came|gets?|got|is|coming) (?:back|home)|return(?:s|ed|ing)?|re-?enters?)\b`;
const RETURNER = "(?:([^ ,?]{1,40}(?: [^ ,?]{1,40})?) )?";
const RETURN_TO = "(?: (?:to |into |from )?(?:the |her |his )?[a-z_]{1,30})?";
const ON_RETURN = `(?:when|after|once|now that|upon|on) ${RETURNER}${RETURNING}${RETURN_TO}`;
const RETURN_FIRST = new RegExp(`^${ON_RETURN},? (?=where|in which|which)`, "i");
const RETURN_LAST = new RegExp(String.raw`,? ${ON_RETURN}\??$`, "i");

/** Words that carry tense or emphasis, and change nothing about what is asked. */
const FILLERS = wordSet(`do does did will would is are was were be been going go goes to and that
  located kept hidden really actually truly currently right now still most likely probably then in`);
const PRONOUNS = wordSet("he she");
const GOING = wordSet("go goes going");
const PAST = wordSet("was were");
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

/** "Where does Ann think that Bo will look for the ball?", and its many relatives. */
export function readWhereQuestion(text: string, story: Story): StoryQuestion | null {
  const onReturn = RETURN_FIRST.exec(text) ?? RETURN_LAST.exec(text);
  const asked = (onReturn ? text.replace(onReturn[0], "") : text).replace(/ do you think\b/i, "");
  const opener = OPENER.exec(asked);
  if (!opener) return null;

  const terms = readTerms(asked.slice(opener[0].length), story.cast);
  const returner = readTerms(onReturn?.[1] ?? "", story.cast).find(({ name }) => name !== null);
  const cursor = new Cursor(withoutPronouns(withoutFillers(terms), returner, story));
  const chain = cursor.takeThinkers();
  const seeker = cursor.takeName("PERSON");
  cursor.take("first");
  const seeks = seeker !== null && (cursor.takeOneOf(LOOKING) || cursor.take("try find", "find"));
  if (seeks) chain.push(seeker);
  const thing = seeks ? takeSought(cursor, story) : (seeker ?? cursor.takeName("THING"));
  const moment = thing === null ? null : takeMoment(cursor, thing, story);
  if (thing === null || moment === null || !cursor.isDone) return null;

  // "Where will Ann go?" asks for an action, and not where Ann is.
  if (!seeks && terms.some(({ word }) => GOING.has(word))) return null;
  // "Where was the ball?" does not say when.
  const isPast = terms.some(({ word }) => PAST.has(word));
  const saysWhen = terms.some(({ word }) => ["end", "really", "actually"].includes(word));
  if (isPast && !saysWhen && chain.length === 0 && moment.kind === "now") return null;
  const unit = opener[1]?.toLowerCase();
  const kind = unit === "container" || unit === "room" ? unit : "place";
  return { chain, matter: { kind, thing }, moment };
}

/** A pronoun is resolved only where one name alone can be meant. */
function withoutPronouns(terms: Term[], returner: Term | undefined, { cast }: Story): Term[] {
  const person = returner?.name ?? only(cast.people);
  const object = only(cast.objects);
  return terms.map((term, index) => {
    if (PRONOUNS.has(term.word) && index === 0 && person) return { word: "PERSON", name: person };
    const isObject = term.word === "it" || term.word === "them";
    return isObject && object ? { word: "THING", name: object } : term;
  });
}

function takeSought(cursor: Cursor, { cast }: Story): string | null {
  cursor.take("first");
  const isNamed = cursor.take("for", "find") || cursor.peek() === "THING";
  const sought = isNamed
    ? (cursor.takeName("THING") ?? cursor.takeName("PERSON"))
    : only(cast.objects);
  cursor.take("first");
  return sought;
}

function takeMoment(cursor: Cursor, thing: string, story: Story): Moment | null {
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
  const person = cursor.takeName("PERSON");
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

function withoutFillers(terms: Term[]): Term[] {
  return terms.filter(({ word }) => !FILLERS.has(word));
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

function only<Value>(values: Value[]): Value | null {
  return values.length === 1 ? (values[0] as Value) : null;
}
