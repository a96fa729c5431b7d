import { type Token, wordSet } from "#lib/text/tokens.ts";
import { AUXILIARIES, CONNECTIVES, NEGATIONS, PRONOUNS, SUBORDINATORS } from "../lexicon.ts";
import { MOVING, type Topic, topicOf } from "./cues.ts";
import { isName, type Question } from "./question.ts";
import type { Reference } from "./references.ts";

export type Clause = {
  /** `aside`: a reason, time or concession. `gloss`: in brackets or a relative clause. */
  role: "main" | "aside" | "gloss";
  words: string[];
  topic: Topic | null;
  /** The first name in it, or "he", "she" or "they" where that comes first. */
  subject: string | null;
  tellsMove: boolean;
};

/** A token with its clause, and whether a negation in that clause covers it. */
export type Word = Token & { clause: Clause; negated: boolean };

const SOMEBODY = wordSet("he she they");
const INFERRING = wordSet("so therefore thus hence");
const RELATIVES = wordSet("where which who");
const BEFORE_A_VERB = wordSet("still now also later finally instead not never");
const EXCLUDING_PAIRS = new Set([
  "instead of",
  "rather than",
  "other than",
  "opposed to",
  "anywhere but",
  "anything but",
  "everywhere but",
  "apart from",
  "outside of",
  "outside the",
  "missing from",
  "gone from",
  "absent from",
  "away from",
  "removed from",
  "taken out",
]);

/** Divides a sentence into clauses. Nothing inside a reference parts or negates one. */
export function readClauses(text: string, tokens: Token[], references: Reference[]): Word[] {
  const inReference = new Set<number>();
  for (const { first, last } of references) {
    for (let at = first; at <= last; at++) inReference.add(at);
  }
  const starts = new Set(references.map((reference) => reference.first));
  const clauses: Clause[] = [];
  let negated = false;
  const words = tokens.map((token, at): Word => {
    const isPlain = !inReference.has(at);
    const excludes = isPlain && EXCLUDING_PAIRS.has(`${tokens[at - 1]?.word} ${token.word}`);
    let clause = clauses.at(-1);
    const role =
      excludes || !(isPlain || starts.has(at))
        ? null
        : openedRole(text, tokens, at, clause, inReference.has(at - 1));
    if (role || !clause) {
      clause = { role: role ?? "main", words: [], topic: null, subject: null, tellsMove: false };
      clauses.push(clause);
      negated = false;
    }
    negated ||= excludes || (isPlain && negates(tokens, at));
    clause.words.push(token.word);
    if (isPlain && (isName(text, token) || SOMEBODY.has(token.word))) clause.subject ??= token.word;
    return { ...token, clause, negated };
  });
  clauses.forEach((clause, index) => {
    completeClause(clause, clauses[index - 1]);
  });
  return words;
}

/** Whether a clause is about somebody other than the person whom the question asks about. */
export function isAboutAnother({ subject, words }: Clause, question: Question): boolean {
  const [asked] = question.names;
  if (!asked || !subject || subject === asked) return false;
  return question.isPerson(subject) && !words.includes(asked);
}

function negates(tokens: Token[], at: number): boolean {
  const isEmphasis = ["doubt", "only"].includes(tokens[at + 1]?.word ?? "");
  const followsUnaware = tokens[at - 1]?.word === "unaware";
  return followsUnaware || (NEGATIONS.has(tokens[at]?.word ?? "") && !isEmphasis);
}

/** The role of the clause that a token opens, or null if it goes on with the current one. */
function openedRole(
  text: string,
  tokens: Token[],
  at: number,
  current: Clause | undefined,
  followsReference: boolean,
): Clause["role"] | null {
  const [previous, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!token) return null;
  const { word, pause } = token;
  const isAsWellAs = word === "as" && (next?.word === "well" || previous?.word === "well");
  if (RELATIVES.has(word) || (word === "that" && followsReference)) {
    return current?.role === "aside" ? "aside" : "gloss";
  }
  // "She is unaware" is a statement, while "..., unaware of the swap" is an aside.
  const isPredicate = word === "unaware" && previous && !pause && !followsReference;
  if (SUBORDINATORS.has(word) && !isAsWellAs && !isPredicate) return "aside";
  if (/[(（]/.test(pause) && previous) return "gloss";
  if (pause && pause !== "/") return "main";
  if (CONNECTIVES.has(word)) return word === "then" ? (current?.role ?? "main") : "main";
  if (word === "and" && next && startsPredicate(text, next)) return current?.role ?? "main";
  const startsAnew = followsReference && (PRONOUNS.has(word) || isName(text, token));
  if (startsAnew && current?.role === "aside") return "main";
  // "Sally, who did not see it" and "Without seeing it" often lack their closing comma.
  const isDetour = current?.words[0] === "who" || current?.words[0] === "without";
  if (isDetour && (word === "will" || word === "would") && previous?.word !== "who") return "main";
  // "The ball that was in the box is in the basket."
  const resumes = followsReference && AUXILIARIES.has(word) && current?.role === "gloss";
  return resumes ? "main" : null;
}

function startsPredicate(text: string, token: Token): boolean {
  const { word } = token;
  const isVerb = AUXILIARIES.has(word) || BEFORE_A_VERB.has(word) || topicOf([word]) !== null;
  return isVerb || PRONOUNS.has(word) || isName(text, token);
}

/** A clause with no verb, such as the next item of a list, goes on with the one before. */
function completeClause(clause: Clause, previous: Clause | undefined): void {
  clause.topic = topicOf(clause.words);
  clause.tellsMove = clause.words.some((word) => MOVING.has(word));
  const hasVerb = clause.words.some((word) => AUXILIARIES.has(word) || PRONOUNS.has(word));
  const standsAlone = clause.topic || hasVerb || INFERRING.has(clause.words[0] ?? "");
  if (standsAlone || !previous || clause.role !== "main") return;
  clause.topic = previous.topic;
  clause.subject = previous.subject;
  clause.tellsMove = previous.tellsMove;
  if (previous.role !== "main") [clause.role, clause.topic] = ["gloss", null];
}
