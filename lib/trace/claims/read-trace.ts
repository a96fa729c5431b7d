import type { World } from "#lib/story/world.ts";

import type { Clause } from "./clause.ts";
import { nestClauses } from "./nest-clauses.ts";
import { parseClauses } from "./parse-clauses.ts";
import { perWorld } from "./per-world.ts";
import { readStatements } from "./read-statements.ts";
import type { Referents } from "./referents.ts";
import { readSentences, type Sentence } from "./sentences.ts";
import type { Statement } from "./statement.ts";
import { nameTable, type Term } from "./terms.ts";
import type { Verb } from "./vocabulary.ts";

export interface SentenceReading {
  start: number;
  end: number;
  statements: Statement[];
  /** It gives one thing as the reason for another. */
  infers: boolean;
  /** The people of whom it says something that was not understood, and that may be a perception. */
  unreadAbout: string[];
  words: number;
  unknownWords: number;
}

/** Real sentences are far shorter. The limit keeps the work on any text linear. */
const LONGEST_SENTENCE = 250;
const PERCEIVES = new Set<Verb | null>(["see", "lastSee", "hear", "present"]);
const UNDERSTOOD_IN_PART = new Set<Verb | null>([
  "idle",
  "like",
  "tell",
  "think",
  "conclude",
  "plan",
]);

const namesOf = perWorld((world) => nameTable(world.cast));

export function readStep(text: string, world: World, referents: Referents): SentenceReading[] {
  return readSentences(text, namesOf(world)).map((sentence) =>
    readSentence(sentence, world, referents),
  );
}

function readSentence(
  { start, end, runs, isQuestion }: Sentence,
  world: World,
  referents: Referents,
): SentenceReading {
  const terms = runs.length === 1 ? (runs[0] as Term[]) : runs.flat();
  const reading: SentenceReading = {
    start,
    end,
    statements: [],
    infers: terms.some(
      ({ sense }) => sense.kind === "link" && (sense.link === "so" || sense.link === "because"),
    ),
    unreadAbout: [],
    words: terms.length,
    unknownWords: terms.filter(({ sense }) => sense.kind === "unknown").length,
  };
  if (terms.length > LONGEST_SENTENCE) return { ...reading, unknownWords: terms.length };
  if (isGeneral(terms)) return reading;
  referents.startSentence();
  const pairsLists = terms.some(({ word }) => word === "respectively");
  for (const run of runs) {
    const clauses = parseClauses(run, referents);
    if (isQuestion) continue;
    for (const clause of nestClauses(clauses)) {
      clause.tentative ||= pairsLists;
      const statements = readStatements(clause, referents);
      reading.statements.push(...statements);
      reading.unreadAbout.push(...unreadPeople(clause, statements, world.cast.people));
    }
  }
  return reading;
}

/** "If a person leaves, they miss the move" is about nobody in the story. */
function isGeneral(terms: Term[]): boolean {
  const has = (kind: string): boolean => terms.some(({ sense }) => sense.kind === kind);
  return has("generic") && !has("people");
}

function unreadPeople(clause: Clause, statements: Statement[], everybody: string[]): string[] {
  if (clause.byNarrator || statements.some(({ kind }) => kind !== "event" && kind !== "location"))
    return [];
  const parts = [clause, clause.inner, clause.time].filter((part) => part !== null);
  return parts.filter(isUnread).flatMap((part) => {
    const people = [...part.who, ...part.whom, ...part.rivals];
    // "The move went unnoticed" could be about anybody.
    return people.length === 0 && PERCEIVES.has(part.verb) && !part.isNoun ? everybody : people;
  });
}

function isUnread({ verb, isNoun, hasUnknown, who, whom }: Clause): boolean {
  // "Ann saw a cat" is no perception of the story's matter.
  if (PERCEIVES.has(verb)) return !hasUnknown || who.length === 0;
  if (verb === "move" && !isNoun && whom.length > 0) return true;
  return hasUnknown && !UNDERSTOOD_IN_PART.has(verb);
}

function letters(text: string): string {
  return text.toLowerCase().replace(/[\s_*.,]+/g, "");
}

const quotationsOf = perWorld(
  (world) => new Map(world.sentences.map((line, at) => [letters(line), at])),
);

/** The story sentence that these words repeat, if there is one. */
export function quotedSentence(world: World, text: string): number | undefined {
  return quotationsOf(world).get(letters(text));
}
