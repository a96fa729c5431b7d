import { wordSet } from "#lib/text/tokens.ts";
import { isContainerNoun, isRoleNoun, isRoomNoun, TRAITS } from "./nouns.ts";
import { inPlainWords } from "./rewordings.ts";
import { AUXILIARIES, MODALS, verbOf } from "./verbs.ts";

export interface Word {
  text: string;
  /** In lower case. */
  key: string;
  /** Written with "'s". */
  owns: boolean;
  isName: boolean;
}

export const POSSESSIVES = wordSet("his her their its my");
export const DETERMINERS = new Set([...wordSet("the a an some this that"), ...POSSESSIVES]);
export const PRONOUNS = wordSet(`he she they him her them it i this that everyone everybody both
  everything anything nothing`);
export const PREPOSITIONS = wordSet(`in into inside within to from out-of off on onto at by under
  underneath beneath behind through with for of about near beside around across over towards toward
  outside instead-of next-to past`);
export const PARTICLES = wordSet(`back out away up down in inside outside off home there here around
  upstairs downstairs outdoors indoors elsewhere aside upon over alone`);
export const SUBORDINATORS = wordSet("while when after before as once without");
export const COORDINATORS = wordSet(", and but so yet");
export const COVERT_ADVERBS = wordSet("secretly covertly stealthily sneakily unseen unnoticed");
/** None of them changes whether or in what order things happen. */
export const ADVERBS = new Set([
  ...COVERT_ADVERBS,
  ...wordSet(`then now later much-later next first finally meanwhile afterwards afterward soon suddenly quickly
  slowly carefully quietly gently safely happily again also too still just both all together instead
  immediately eventually briefly privately publicly loudly aloud falsely truthfully however really
  actually initially currently today exactly very unfortunately luckily playfully mischievously
  neatly promptly subsequently casually clearly`),
]);
/** Words that make a clause hypothetical, partial or out of order. */
const HEDGES = wordSet(`if unless whether or nor either neither because although though until since
  maybe perhaps probably possibly almost nearly never earlier previously ago already yesterday tomorrow
  usually always often sometimes no nobody someone somebody something somewhere none only except
  another other different half each every one two three which who whose what where how why not we you
  hers theirs`);

export function isGrammarWord(key: string): boolean {
  return GRAMMAR_WORDS.has(key);
}

const GRAMMAR_WORDS = new Set(
  [DETERMINERS, PRONOUNS, PREPOSITIONS, PARTICLES, SUBORDINATORS, COORDINATORS]
    .concat([ADVERBS, HEDGES, AUXILIARIES])
    .flatMap((words) => [...words]),
);

const TOKEN = /(?:Mrs?|Ms|Dr)\.|[\p{L}\d][\p{L}\p{M}\d_-]*(?:'[\p{L}]+)?|[^\s.!"“”']/gu;

export function wordsOf(sentence: string): Word[] {
  return (inPlainWords(sentence).match(TOKEN) ?? []).map((token) => {
    const owns = token.endsWith("'s");
    const text = owns ? token.slice(0, -2) : token;
    return { text, key: /^[;:]$/.test(text) ? "," : text.toLowerCase(), owns, isName: false };
  });
}

export function startsPredicate(word: Word | undefined): boolean {
  if (!word || word.isName) return false;
  const { key } = word;
  return AUXILIARIES.has(key) || MODALS.has(key) || verbOf(key) !== undefined;
}

const CAPITAL = /^\p{Lu}(?!\p{Lu}_)/u;
const ADVERB_ENDING = /(?:ate|ous|ful|ing|ed|nt|[iu]al|ical|[ai]b|ive|ss)ly$/;

/** Marks people's names, which are known by their place in a sentence and need no capital. */
export function markNames(sentences: Word[][]): void {
  const nouns = new Set<string>();
  const names = new Set<string>();
  for (const words of sentences) {
    words.forEach((word, at) => {
      if (followsArticle(words, at)) nouns.add(word.key);
    });
  }
  for (const words of sentences) {
    words.forEach((word, at) => {
      word.isName = CAPITAL.test(word.text)
        ? isCapitalisedName(words, at, nouns)
        : !nouns.has(word.key) && isBareSubject(words, at);
      if (word.isName && !verbOf(word.key) && !MODALS.has(word.key)) names.add(word.key);
    });
  }
  for (const words of sentences) {
    words.forEach((word, at) => {
      word.isName ||= names.has(word.key) && !nouns.has(word.key) && !followsArticle(words, at);
    });
  }
}

function followsArticle(words: Word[], at: number): boolean {
  return /^(?:the|an?|his|their)$/.test(words[at - 1]?.key ?? "");
}

function isCapitalisedName(words: Word[], at: number, nouns: Set<string>): boolean {
  const key = words[at]?.key ?? "";
  if (isGrammarWord(key) || followsArticle(words, at) || isRoleNoun(key)) return false;
  if (at > 0) return key !== "tv";
  const isThingSomewhere = nouns.has(key) && /^(?:is|are|was|were)$/.test(words[1]?.key ?? "");
  const isBeforeName = CAPITAL.test(words[1]?.text ?? "");
  return !isThingSomewhere && !ADVERB_ENDING.test(key) && !(isBeforeName && opensSentence(key));
}

/** Whether a capitalised word before a name is no part of it: "Suddenly Anne", "Suppose Anne". */
export function opensSentence(key: string): boolean {
  const isWord =
    isGrammarWord(key) ||
    TRAITS.has(key) ||
    /^(?:beyond|hear|trust)$/.test(verbOf(key)?.class ?? "");
  return isWord || ADVERB_ENDING.test(key);
}

function isBareSubject(words: Word[], at: number): boolean {
  const before = words[at - 1]?.key ?? ",";
  const opensClause = COORDINATORS.has(before) || SUBORDINATORS.has(before) || ADVERBS.has(before);
  if (!opensClause || !couldBeName(words[at])) return false;
  let next = at + 1;
  while (COORDINATORS.has(words[next]?.key ?? "") && couldBeName(words[next + 1])) next += 2;
  while (ADVERBS.has(words[next]?.key ?? "")) next++;
  return startsPredicate(words[next]);
}

function couldBeName(word: Word | undefined): boolean {
  if (!word || isGrammarWord(word.key) || startsPredicate(word)) return false;
  const { key } = word;
  const isCommonNoun = isRoleNoun(key) || isRoomNoun(key) || isContainerNoun(key);
  return /^\p{L}/u.test(key) && !isCommonNoun && !ADVERB_ENDING.test(key);
}
