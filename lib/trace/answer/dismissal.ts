import { ARTICLES, type Token, wordSet } from "#lib/text/tokens.ts";
import { AUXILIARIES, NEGATIONS } from "../lexicon.ts";
import type { Reference } from "./references.ts";

// The ways in which a sentence names a candidate only to reject it.

export const ELIMINATING = wordSet(`eliminate eliminates eliminating discard discarding reject
  rejecting dismiss dismissing`);
const DOUBTFUL = wordSet("doubt doubtful improbable");
const AGAINST_DOUBT = wordSet("no not little without beyond any a");
const ANYONE = wordSet("1 you someone some many reader readers people");
const LURING = wordSet("tempting tempted naively");
const MISTAKEN = wordSet("wrong incorrect mistake");

const DISMISSING = wordSet(`not never wrong incorrect unlikely impossible implausible ruled mistake
  error distractor distractors distraction trap decoy herring tempting misleading naive eliminated
  excluded irrelevant`);
const BEFORE_A_DISMISSAL = wordSet(`both all also just only merely clearly obviously definitely
  certainly simply therefore thus very quite red seem seems look looks sound sounds`);
const LONGEST_LIST = 6;
const LISTING = wordSet("and or nor");
const OPTION_WORDS = wordSet("option options choice choices");

/** Whether a word denies what follows it in its clause. */
export function negates(tokens: Token[], at: number): boolean {
  const previous = tokens[at - 1]?.word ?? "";
  const word = tokens[at]?.word ?? "";
  const next = tokens[at + 1]?.word ?? "";
  if (NEGATIONS.has(word)) {
    const doubted = next === "a" || next === "any" ? tokens[at + 2]?.word : next;
    return doubted !== "doubt" && next !== "only" && !MISTAKEN.has(next);
  }
  if (DOUBTFUL.has(word)) return !AGAINST_DOUBT.has(previous);
  if (word === "out") return previous === "rule" || previous === "ruling";
  // "One might think ..." sets up the answer that it will not give.
  if (word === "might" || word === "may") return ANYONE.has(previous) && next !== "conclude";
  if (word === "to") return MISTAKEN.has(previous) && tokens[at - 2]?.word !== "not";
  return previous === "unaware" || ELIMINATING.has(word) || LURING.has(word);
}

/** "The box isn't ...", "A and C are wrong", "saying the box would be a mistake". */
export function isDismissed(tokens: Token[], reference: Reference, all: Reference[]): boolean {
  let at = listEnd(tokens, reference, all) + 1;
  const next = tokens[at];
  if (!next || next.pause) return false;
  if (next.word === "not") return next.end - next.start > "not".length;
  const start = at;
  while (leadsToDismissal(tokens[at])) at++;
  const verdict = tokens[at];
  if (at === start || !verdict || verdict.pause || !DISMISSING.has(verdict.word)) return false;
  return !(verdict.word === "not" && MISTAKEN.has(tokens[at + 1]?.word ?? ""));
}

function leadsToDismissal(token: Token | undefined): boolean {
  if (!token || token.pause) return false;
  const { word } = token;
  return AUXILIARIES.has(word) || ARTICLES.has(word) || BEFORE_A_DISMISSAL.has(word);
}

/** The last token of the list that a reference is in. A comma after a verb ends a clause instead. */
function listEnd(tokens: Token[], reference: Reference, all: Reference[]): number {
  const before = tokens[reference.first - 1]?.word ?? "";
  const takesCommas =
    OPTION_WORDS.has(before) || /^[;,]$/.test(tokens[reference.first]?.pause ?? "");
  let end = reference.last;
  const following = all.indexOf(reference) + 1;
  for (const other of all.slice(following, following + LONGEST_LIST)) {
    const between = tokens.slice(end + 1, other.first).map(({ word }) => word);
    const isJoin = (word: string): boolean =>
      LISTING.has(word) || ARTICLES.has(word) || OPTION_WORDS.has(word);
    const pause = tokens[end + 1]?.pause;
    const isListed = pause ? pause === "," && takesCommas : between.length > 0;
    if (!isListed || !between.every(isJoin)) break;
    end = other.last;
  }
  const isPlural = tokens[end + 1]?.word !== "is";
  return isPlural ? end : reference.last;
}
