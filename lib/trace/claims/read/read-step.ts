import { namesOf } from "#lib/story/cast-names.ts";
import type { World } from "#lib/story/world.ts";
import type { Clause } from "../grammar/clause.ts";
import { lenderAfter, writtenOut } from "../grammar/ellipsis.ts";
import { nestClauses } from "../grammar/nest-clauses.ts";
import { parseClauses } from "../grammar/parse-clauses.ts";
import type { Referents } from "../grammar/referents.ts";
import { readSentences, type Sentence } from "../grammar/sentences.ts";
import type { Term } from "../grammar/terms.ts";
import type { Statement } from "../statement.ts";
import { readStatements } from "./read-statements.ts";
import { bracketsUnread, isTicked, perceivesAside, signsUnread, wordsUnread } from "./signs.ts";
import { isNextSearch, suppose, underCondition } from "./suppositions.ts";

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

export function readStep(text: string, world: World, referents: Referents): SentenceReading[] {
  const readings = readSentences(text, namesOf(world.cast)).map((sentence) =>
    readSentence(sentence, world, referents),
  );
  if (isTicked(text)) readings[0]?.unreadAbout.push(...world.cast.people);
  return readings;
}

function readSentence(
  { start, end, runs, bracketed, isQuestion }: Sentence,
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
    unreadAbout: bracketsUnread(bracketed, world.cast.people),
    words: terms.length,
    unknownWords: terms.filter(({ sense }) => sense.kind === "unknown").length,
  };
  if (terms.length > LONGEST_SENTENCE) return { ...reading, unknownWords: terms.length };
  if (isGeneral(terms)) return reading;
  referents.startSentence();
  const pairsLists = terms.some(({ word }) => word === "respectively");
  for (const run of runs) {
    const roots = nestClauses(parseClauses(run, referents)).filter(
      (clause) => !perceivesAside(clause, run, world),
    );
    const statements: Statement[] = [];
    for (const clause of roots) {
      clause.tentative ||= pairsLists || isQuestion;
      const found = readClause(clause, referents);
      statements.push(...found);
      if (!isQuestion) reading.unreadAbout.push(...wordsUnread(clause, found, world.cast.people));
    }
    if (isQuestion) continue;
    reading.statements.push(...underCondition(statements, roots, run));
    reading.unreadAbout.push(...signsUnread(roots, run, statements, world.cast.people));
  }
  return reading;
}

function readClause(clause: Clause, referents: Referents): Statement[] {
  const whole = writtenOut(clause, referents.lender);
  referents.lender = lenderAfter(whole ?? clause, referents.lender);
  const statements = readStatements(whole ?? clause, referents);
  for (const statement of statements) {
    if (whole) Object.assign(statement, { start: clause.start, end: clause.end });
    if (statement.kind !== "action" || statement.negated) continue;
    if (referents.hasSearched && isNextSearch(clause)) suppose(statement);
    referents.hasSearched = true;
  }
  return statements;
}

/** "If a person leaves, they miss the move" is about nobody in the story. */
function isGeneral(terms: Term[]): boolean {
  const has = (kind: string): boolean => terms.some(({ sense }) => sense.kind === kind);
  return has("generic") && !has("people");
}
