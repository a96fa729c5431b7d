import type { Matter } from "#lib/story/question.ts";
import type { Range } from "#lib/text/range.ts";

/** A description that some of the story's events may fit. Whatever is empty is left open. */
export interface Happening {
  /** `any` is whatever bears on the question: "she missed it". */
  act: "move" | "enter" | "leave" | "stay" | "tell" | "any";
  who: string[];
  hearers: string[];
  object: string | null;
  container: string | null;
  from: string | null;
  room: string | null;
  topic: string | null;
  isPrivate: boolean | null;
  /** `that` is the one last spoken of, `the` is likely to be, and `some` is whichever fits. */
  pick: "some" | "that" | "the" | "first" | "second" | "third" | "last" | "later" | "any" | "every";
}

type Relation = "before" | "after" | "when";

export type Time =
  | { kind: "unsaid" | "past" | "initial" | "now" | "current" | "end" }
  | { kind: "relative"; relation: Relation; to: Happening };

export type Content =
  /** `follows`: it is told as coming after the event before it, or after the doer's own. */
  | { kind: "event"; happening: Happening; follows: "any" | "own" | null }
  | { kind: "liking"; thing: string }
  | { kind: "order"; happening: Happening; relation: "before" | "after"; other: Happening }
  | { kind: "rank"; happening: Happening; rank: "first" | "last" }
  | { kind: "location"; matter: Matter; value: string; time: Time }
  /** Somebody saw, heard, was there for or knows of an event. */
  | { kind: "witness"; happening: Happening; how: "sense" | "presence" | "knowledge" }
  /** Somebody saw a thing in a place. */
  | { kind: "sighting"; object: string; place: string | null; isLast: boolean; time: Time }
  /** `inner` holds the believers after the first. */
  | { kind: "belief" | "action"; inner: string[]; matter: Matter; value: string; time: Time }
  | { kind: "trust"; speaker: string };

/** Something that a trace says, in the story's terms. It is said of each of `who`. */
export type Statement = Content &
  Range & {
    who: string[];
    /** Others whom a pronoun in the subject could mean. */
    rivals: string[];
    negated: boolean;
    /** It may be found true, but never false. */
    tentative: boolean;
    /** It is entertained and not asserted, so it is no conclusion. */
    supposed: boolean;
  };

export type StatementOf<Kind extends Content["kind"]> = Statement & { kind: Kind };

export interface Finding {
  /** `null` where the story does not decide it. */
  holds: boolean | null;
  reason: string;
  /** The indices of the events that decide it. */
  events: number[];
}
