import type { Range } from "#lib/text/range.ts";
import type { Link, Mark, Verb } from "./senses.ts";

/** One verb with what fills its slots. A noun such as "Ann's move" is read as its verb. */
export interface Clause extends Range {
  /** `null` where no known verb was found. */
  verb: Verb | null;
  /** `inner`: it runs on from the clause before, as in "Ann thinks | Bo left". */
  link: Link | "main" | "inner";
  /** Nothing of its own sentence, or half-sentence, comes before it. */
  isFronted: boolean;
  /** The first word of its verb. */
  word: string;
  /** A person and a helping verb alone: "but Bo didn't". */
  isElliptical: boolean;
  /** "Never" or "at no point": it is denied of the whole story. */
  isNever: boolean;
  isNoun: boolean;
  isPassive: boolean;
  isPast: boolean;
  hasModal: boolean;
  hasSubject: boolean;
  negated: boolean;
  /** Hedged, supposed, or holding words that might change its sense. */
  tentative: boolean;
  hasUnknown: boolean;
  byNarrator: boolean;
  marks: Set<Mark>;
  who: string[];
  rivals: string[];
  whom: string[];
  object: string | null;
  /** "it" or "this" stands where a thing or an event could. */
  pointsBack: boolean;
  container: string | null;
  from: string | null;
  /** The empty string for "the room". */
  room: string | null;
  topic: string | null;
  saysThere: boolean;
  inner: Clause | null;
  time: Clause | null;
}

export function emptyClause(link: Clause["link"], { start, end }: Range): Clause {
  return {
    verb: null,
    link,
    start,
    end,
    isFronted: false,
    word: "",
    isElliptical: false,
    isNever: false,
    isNoun: false,
    isPassive: false,
    isPast: false,
    hasModal: false,
    hasSubject: false,
    negated: false,
    tentative: false,
    hasUnknown: false,
    byNarrator: false,
    marks: new Set(),
    who: [],
    rivals: [],
    whom: [],
    object: null,
    pointsBack: false,
    container: null,
    from: null,
    room: null,
    topic: null,
    saysThere: false,
    inner: null,
    time: null,
  };
}

export function isTimeLink(link: Clause["link"]): link is "before" | "after" | "when" {
  return link === "before" || link === "after" || link === "when";
}
