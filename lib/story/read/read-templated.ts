import type { StoryEvent, StoryReading } from "../events.ts";
import { castOf, eventOf, unread } from "./draft.ts";
import { readStateChange } from "./state-change.ts";
import { isPromptLine, matchTemplate, type Statement } from "./templates.ts";

/** A lower-case word and then a capital: where a sentence with no full stop runs into the next. */
const RUN_ON = /(?<=\p{Ll})(?<!\b(?:and|to|that|told|the|a|of|with)|\p{Lu}\S{0,30}) (?=\p{Lu})/u;

type Piece = { text: string; sentence: number; statements: Statement[] | null };

/** Reads a story that is worded wholly as ToMi, Hi-ToM or ExploreToM word theirs. */
export function readTemplated(sentences: string[]): StoryReading {
  const pieces = sentences.flatMap(piecesOf);
  const objects = pieces.some((piece) => !piece.statements) ? objectsOf(pieces) : [];
  const events: StoryEvent[] = [];
  for (const { text, sentence, statements } of pieces) {
    for (const statement of statements ?? [readStateChange(text, objects)]) {
      if (!statement) return unread(sentences, sentence, "This sentence was not understood.");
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
  return { kind: "read", sentences, cast: castOf(settled), events: settled };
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

/** "The X is in the Y" has one wording for containers and rooms; Y's other uses tell which it is. */
function withRoomsSettled(events: StoryEvent[]): StoryEvent[] {
  const rooms = new Set(events.flatMap((event) => ("room" in event ? [event.room] : [])));
  const containers = new Set(events.flatMap((it) => ("container" in it ? [it.container] : [])));
  const moved = new Set(events.flatMap((event) => (event.kind === "move" ? [event.object] : [])));
  return events.map((event) => {
    if (event.kind === "contain" && !moved.has(event.object)) {
      const isRoom =
        containers.has(event.object) || (rooms.has(event.container) && moved.size === 0);
      if (!isRoom) return event;
      const { kind, object, container, ...notes } = event;
      return { ...notes, kind: "situate", thing: object, room: container };
    }
    if (event.kind !== "tell" || event.message.kind !== "container") return event;
    const { object, container } = event.message;
    const isFilled = events.some((it) => it.kind === "move" && it.container === container);
    if (!rooms.has(container) || isFilled) return event;
    return { ...event, message: { kind: "room", subject: object, room: container } };
  });
}
