import { castOf } from "#lib/story/cast-of.ts";
import type { Cast, StoryEvent, StoryReading } from "#lib/story/events.ts";
import { eventOf } from "#lib/story/events.ts";
import { isContainerNoun, isRoomNoun, isSceneNoun } from "../grammar/nouns.ts";
import { isGrammarWord, opensSentence } from "../grammar/words.ts";
import { mayBeSame } from "../prose/people.ts";
import { notUnderstood, unread } from "../unclear.ts";
import { readStateChange } from "./state-change.ts";
import { isPromptLine, matchTemplate, type Statement } from "./templates.ts";

/** A lower-case word and then a capital: where a sentence with no full stop runs into the next. */
const RUN_ON = /(?<=\p{Ll})(?<!\b(?:and|to|that|told|the|a|of|with)|\p{Lu}\S{0,30}) (?=\p{Lu})/u;

type Piece = { text: string; sentence: number; statements: Statement[] | null };

/** Reads a story that is worded wholly as ToMi, Hi-ToM or ExploreToM word theirs. `null` if only in shape. */
export function readTemplated(sentences: string[]): StoryReading | null {
  const pieces = sentences.flatMap(piecesOf);
  const objects = pieces.some((piece) => !piece.statements) ? objectsOf(pieces) : [];
  const events: StoryEvent[] = [];
  for (const { text, sentence, statements } of pieces) {
    for (const statement of statements ?? [readStateChange(text, objects)]) {
      if (!statement) return unread(sentences, sentence, notUnderstood().message);
      const previous = events.at(-1);
      if (statement.kind !== "witnesses") {
        events.push(eventOf(statement, sentence));
      } else if (previous) {
        previous.secretWatchers.push(...statement.secretWatchers);
        previous.distracted.push(...statement.distracted);
        if (previous.sentence !== sentence) previous.notedIn.push(sentence);
      } else {
        return unread(sentences, sentence, "It speaks of an action, but none comes before it.");
      }
    }
  }
  const settled = withRoomsSettled(events);
  const cast = castOf(settled);
  return hasLooseWording(cast) ? null : { kind: "read", sentences, cast, events: settled };
}

function piecesOf(written: string, sentence: number): Piece[] {
  if (isPromptLine(written)) return [];
  const whole = written.endsWith(".") ? written.slice(0, -1) : written;
  const statements = matchTemplate(whole);
  if (statements && statements[0]?.kind !== "tell") return [{ text: whole, sentence, statements }];
  const pieces = whole
    .split(RUN_ON)
    .map((text) => ({ text, sentence, statements: matchTemplate(text) }));
  const isSplitBetter = !statements || pieces.every((piece) => piece.statements);
  return isSplitBetter ? pieces : [{ text: whole, sentence, statements }];
}

function objectsOf(pieces: Piece[]): string[] {
  const statements = pieces.flatMap((piece) => piece.statements ?? []);
  return [...new Set(statements.flatMap((it) => ("object" in it ? [it.object] : [])))];
}

/** One wording serves containers and rooms alike, so a place's other uses tell which it is. */
function withRoomsSettled(events: StoryEvent[]): StoryEvent[] {
  const rooms = new Set(events.map((event) => ("room" in event ? event.room : null)));
  const containers = new Set(events.map((it) => ("container" in it ? it.container : null)));
  const situated = new Set(events.map((it) => (it.kind === "situate" ? it.thing : null)));
  const isRoom = (place: string): boolean =>
    (rooms.has(place) || isRoomNoun(place)) && !isContainerNoun(place) && !situated.has(place);
  return events.map((event) => {
    if (event.kind === "contain" && (containers.has(event.object) || isRoom(event.container))) {
      const { kind, object, container, ...notes } = event;
      const isInRoom = rooms.has(container) || isRoomNoun(container);
      return isInRoom ? { ...notes, kind: "situate", thing: object, room: container } : event;
    }
    if (event.kind === "move" && isRoom(event.container)) {
      const { kind, container, ...rest } = event;
      return { ...rest, kind: "carry", room: container };
    }
    if (event.kind !== "tell" || event.message.kind !== "container") return event;
    const { object, container } = event.message;
    if (!isRoom(container)) return event;
    return { ...event, message: { kind: "room", subject: object, room: container } };
  });
}

/** Everyday stories can have the templates' shape, as "Sally left the room" and "Bo is in the box" do. */
function hasLooseWording({ people, rooms, objects, containers }: Cast): boolean {
  const isOdd = (room: string): boolean =>
    isSceneNoun(room) ||
    objects.includes(room) ||
    (!room.includes(" ") && isContainerNoun(room) && !isRoomNoun(room));
  const names = [...objects, ...containers];
  const isNoName = (person: string): boolean => {
    const [first = "", second] = person.toLowerCase().split(" ");
    if (second === undefined) return isGrammarWord(first);
    return opensSentence(first) || people.some((other) => mayBeSame(person, other));
  };
  return (
    people.some(isNoName) ||
    rooms.some(isOdd) ||
    names.some((name) => /^(?:other|same) /.test(name))
  );
}
