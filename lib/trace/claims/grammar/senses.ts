// What a word can mean to the grammar.

import type { NameSense } from "#lib/story/cast-names.ts";

export type Verb =
  | "move"
  | "enter"
  | "leave"
  | "stay"
  | "present"
  | "be"
  | "tell"
  | "hear"
  | "see"
  | "lastSee"
  | "know"
  | "think"
  | "look"
  | "find"
  | "trust"
  | "like"
  | "happen"
  | "conclude"
  | "plan"
  /** Understood, and with nothing to check. */
  | "idle";

export type Link =
  | "and"
  | "or"
  | "so"
  | "because"
  | "before"
  | "after"
  | "when"
  | "if"
  | "where"
  | "which"
  | "who"
  | "unlike";

export type Mark =
  | "initial"
  | "end"
  | "current"
  | "now"
  | "still"
  | "already"
  | "first"
  | "second"
  | "third"
  | "last"
  | "firstTo"
  | "lastTo"
  | "later"
  | "new"
  | "sequel"
  | "ownSequel"
  | "any"
  | "every"
  | "only"
  | "private"
  | "public";

export type Pronoun = "one" | "they" | "everyone" | "anyone" | "nobody";

export type Preposition = "to" | "from" | "in" | "by" | "of";

export type Plain =
  | "auxiliary"
  | "modal"
  | "hedge"
  | "not"
  | "article"
  | "it"
  | "this"
  | "there"
  | "someRoom"
  | "narrator"
  | "generic"
  | "filler"
  | "unknown";

export type Sense =
  | { kind: "verb" | "noun"; verb: Verb; negative: boolean }
  | { kind: "link"; link: Link }
  | { kind: "mark"; mark: Mark }
  | { kind: "pronoun"; pronoun: Pronoun }
  | { kind: "preposition"; preposition: Preposition }
  | NameSense
  | { kind: Plain };

const BLANK = {
  kind: "",
  verb: "",
  negative: false,
  link: "",
  mark: "",
  pronoun: "",
  preposition: "",
};

/** The parser reads `kind` all the time, which is much faster where all senses have one shape. */
export function inOneShape(sense: Sense): Sense {
  return Object.assign({ ...BLANK }, sense);
}
