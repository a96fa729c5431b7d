import { groupBy } from "#lib/lists/grouping.ts";
import { letterPosition } from "#lib/text/options.ts";
import { slice } from "#lib/text/range.ts";
import { ARTICLES, type Token, wordSet } from "#lib/text/tokens.ts";
import { FUNCTION_WORDS, RELATION_OF, ROOMS, stem } from "../lexicon.ts";
import { MOVING, topicOf } from "./cues.ts";
import type { Candidate, Question } from "./question.ts";

/** Tokens that point at a candidate. `null` where they fit several ("the box") or none ("red box"). */
export type Reference = { first: number; last: number; candidate: string | null };

const LONGEST_SHORT_FORM = 4;
const BEFORE_A_LETTER = wordSet("option choice answer letter choose pick select 选 择");
const AFTER_A_LETTER = wordSet("or and is because since as seems would");
const ORDINALS = [...wordSet("first second third fourth fifth sixth")];
const OPTION_NOUNS = wordSet("option choice answer 1");
const UNLETTERED_OPTIONS = 5;

/** Every reference to a candidate: in full, by its letter, or by a shorter or longer name. */
export function findReferences(text: string, tokens: Token[], question: Question): Reference[] {
  const full = new Map(question.findMentions(tokens).map((mention) => [mention.first, mention]));
  const byHead = groupByHead(question.candidates, question.options !== null);
  const references: Reference[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const floor = (references.at(-1)?.last ?? -1) + 1;
    const mention = full.get(at);
    // A one-word name may end a longer description: "the old tin box" where "box" is one too.
    const named = mention && mention.last > at ? mention : null;
    const reference =
      named ??
      letterReference(text, tokens, at, question) ??
      describedReference(tokens, at, floor, byHead) ??
      mention ??
      positionReference(tokens, at, question) ??
      looseReference(tokens, at, question.candidates) ??
      headlessReference(tokens, at, question);
    if (!reference) continue;
    references.push(reference);
    at = reference.last;
  }
  return references;
}

function groupByHead(candidates: Candidate[], areOptions: boolean): Map<string, Candidate[]> {
  // "Chips" cannot be short for "buy chips" beside "pay for the chips".
  const sentences = areOptions ? candidates.filter((one) => !isNounPhrase(one)) : [];
  const inSentences = new Set(sentences.flatMap(({ core }) => core.map(stem)));
  const headOf = ({ core }: Candidate): string => stem(core.at(-1) ?? "");
  const named = candidates.filter((one) => isNounPhrase(one) && !inSentences.has(headOf(one)));
  return groupBy(named, headOf);
}

export function isNounPhrase({ text, core, relation }: Candidate): boolean {
  const hasObject = relation === null && /\S (?:the|an?|his|her) /.test(text);
  return (
    !hasObject &&
    core.length <= LONGEST_SHORT_FORM &&
    !core.some((word) => FUNCTION_WORDS.has(word))
  );
}

function letterReference(
  text: string,
  tokens: Token[],
  at: number,
  question: Question,
): Reference | null {
  const [previous, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!token || !/^[a-z]$/i.test(slice(text, token))) return null;
  const letter = slice(text, token);
  const position = letterPosition(letter);
  if (position >= (question.options?.length ?? UNLETTERED_OPTIONS)) return null;
  if (text.charAt(token.end) === "-" && next && !next.pause) return null;
  const standsAlone = next?.pause !== "";
  const isIntroduced = BEFORE_A_LETTER.has(previous?.word ?? "");
  const isCapital = letter === letter.toUpperCase();
  // "A" and "I" are words too, and a lower-case letter is seldom an option.
  const isLetter = isCapital
    ? standsAlone ||
      !/[AI]/.test(letter) ||
      AFTER_A_LETTER.has(next.word) ||
      (isIntroduced && !token.pause)
    : standsAlone && (!previous || isIntroduced || token.pause !== "" || previous.word === "is");
  if (!isLetter) return null;
  const own = question.candidates.find(({ key }) => key === token.word);
  const candidate = own?.text ?? question.options?.[position] ?? letter.toUpperCase();
  return { first: at, last: at, candidate };
}

/** "The second option", "the last one" and "option 2". */
function positionReference(tokens: Token[], at: number, { options }: Question): Reference | null {
  const [word, next] = [tokens[at]?.word ?? "", tokens[at + 1]];
  if (!options || !next || next.pause || !(OPTION_NOUNS.has(word) || OPTION_NOUNS.has(next.word))) {
    return null;
  }
  let position = -1;
  if (word === "option" || word === "choice") {
    if (!options.includes(next.word)) position = Number(next.word) - 1;
  } else if (at === 0 || tokens[at - 1]?.word === "the") {
    position = word === "last" ? options.length - 1 : ORDINALS.indexOf(word);
  }
  const candidate = options[position];
  return candidate === undefined ? null : { first: at, last: at + 1, candidate };
}

/** "In the tin" for the tin box. */
function headlessReference(tokens: Token[], at: number, question: Question): Reference | null {
  if (tokens[at - 1]?.word !== "the") return null;
  const [word, next] = [tokens[at]?.word ?? "", tokens[at + 1]];
  const isPlace = at === 1 ? !next : RELATION_OF.has(tokens[at - 2]?.word ?? "");
  const endsPhrase = next?.pause !== "" || FUNCTION_WORDS.has(next.word);
  if (!isPlace || !endsPhrase || ROOMS.has(word)) return null;
  if (question.tokens.some((token) => token.word === word)) return null;
  const [only, another] = question.candidates.filter(
    (one) => one.core.length === 2 && one.core[0] === word && isNounPhrase(one),
  );
  return only && !another ? { first: at, last: at, candidate: only.text } : null;
}

function describedReference(
  tokens: Token[],
  at: number,
  floor: number,
  byHead: Map<string, Candidate[]>,
): Reference | null {
  const sameHead = byHead.get(stem(tokens[at]?.word ?? ""));
  if (!sameHead) return null;
  let first = at;
  while (first > floor && at - first < LONGEST_SHORT_FORM && isModifier(tokens, first - 1)) first--;
  const said = tokens.slice(first, at).map((token) => token.word);
  const modifiers = (candidate: Candidate): string[] => candidate.core.slice(0, -1);
  const described = sameHead.filter((one) => modifiers(one).every((word) => said.includes(word)));
  const most = Math.max(...described.map((one) => one.core.length));
  const fitting =
    described.length > 0
      ? described.filter((one) => one.core.length === most)
      : sameHead.filter((one) => said.every((word) => one.core.includes(word)));
  const relation = relationBefore(tokens, first);
  const placed = fitting.filter((one) => agrees(one.relation, relation, fitting.length > 1));
  return { first, last: at, candidate: placed.length === 1 ? (placed[0]?.text ?? null) : null };
}

function isModifier(tokens: Token[], at: number): boolean {
  const word = tokens[at]?.word ?? "";
  const isVerb = MOVING.has(word) || topicOf([word]) !== null || word === "contains";
  return !tokens[at + 1]?.pause && !FUNCTION_WORDS.has(word) && !isVerb;
}

/** The position of the word before a phrase and its article. */
export function leadIn(tokens: Token[], first: number): number {
  return ARTICLES.has(tokens[first - 1]?.word ?? "") ? first - 2 : first - 1;
}

function relationBefore(tokens: Token[], first: number): string | null {
  const at = leadIn(tokens, first);
  const word = tokens[at]?.word ?? "";
  const compound = word === "of" || word === "to" ? tokens[at - 1]?.word : undefined;
  return RELATION_OF.get(compound ?? "") ?? RELATION_OF.get(word) ?? null;
}

const INTERCHANGEABLE = wordSet("in on at");

/** "In" passes for "on" unless the candidates differ in just that; "under" never does. */
function agrees(expected: string | null, said: string | null, isDeciding: boolean): boolean {
  if (isDeciding) return expected === said;
  if (expected === null || said === null || expected === said) return true;
  return said === "at" || (INTERCHANGEABLE.has(expected) && INTERCHANGEABLE.has(said));
}

/** "The green one", and "greenbasket" written as one word. */
function looseReference(tokens: Token[], at: number, candidates: Candidate[]): Reference | null {
  const word = tokens[at]?.word ?? "";
  const saysOne = tokens[at + 1]?.word === "1" && !tokens[at + 1]?.pause && isModifier(tokens, at);
  const fitting = candidates.filter(
    ({ core }) =>
      core.length > 1 && word.startsWith(core[0] ?? "") && (saysOne || word === core.join("")),
  );
  if (fitting.length === 0) return null;
  const candidate = fitting.length === 1 ? (fitting[0]?.text ?? null) : null;
  return { first: at, last: saysOne ? at + 1 : at, candidate };
}
