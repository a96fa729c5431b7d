import { groupBy } from "#lib/lists/grouping.ts";
import type { Item } from "#lib/schema/item.ts";
import { splitQuestion } from "#lib/text/options.ts";
import type { Range } from "#lib/text/range.ts";
import { ARTICLES, phraseKey, phraseTokens, type Token, tokenize } from "#lib/text/tokens.ts";
import { RELATION_OF } from "./lexicon.ts";
import { type Place, storyPlaces } from "./places.ts";

export type Mention = Range & { candidate: string };

/** A mention by the positions of its first and last token. */
export type TokenMention = { first: number; last: number; candidate: string };

export const LONE_LETTER = /^\(?([A-Z])[.)]?$/;

/** The options that the model was offered, if any. */
export function itemOptions(item: Pick<Item, "question" | "choices">): string[] | null {
  return item.choices?.length ? item.choices : splitQuestion(item.question).options;
}

/** What an answer may be: the options, or else the story's places and the gold answer. */
export function answerCandidates(item: Item): string[] {
  return itemOptions(item) ?? placeCandidates(storyPlaces(item.story), item);
}

export function placeCandidates(named: readonly Place[], item: Item): string[] {
  const places = named.map((place) => place.name);
  const gold = item.answer?.trim();
  return gold && !LONE_LETTER.test(gold) ? withGold(places, gold, item.story) : places;
}

/** Gold takes the place of the name that it repeats, so that no thing is a candidate twice. */
function withGold(places: string[], gold: string, story: string): string[] {
  const key = coreWords(gold).join(" ");
  const keys = places.map(phraseKey);
  if (keys.includes(key)) return places.with(keys.indexOf(key), gold);
  const [longer, another] = places.filter((_, index) => keys[index]?.endsWith(` ${key}`));
  const all = [...places, gold];
  if (!longer || another) return all;
  const standsAlone = findMentions(story, all).some((mention) => mention.candidate === gold);
  return standsAlone ? all : places.with(places.indexOf(longer), gold);
}

/** The thing that a phrase names: "box" for "on top of the box". */
export function coreWords(phrase: string): string[] {
  const words = phraseTokens(phrase).map((token) => token.word);
  if (!RELATION_OF.has(words[0] ?? "") || words[0] === "top") return words;
  const start = words.findIndex((word) => !RELATION_OF.has(word) && word !== "of");
  return start === -1 ? words : words.slice(start);
}

/** Where a text names candidates in full, in UTF-16 offsets. The longest match wins. */
export function findMentions(text: string, candidates: readonly string[]): Mention[] {
  const tokens = tokenize(text);
  return mentionFinder(candidates)(tokens).map(({ first, last, candidate }) => ({
    start: tokens[first]?.start ?? 0,
    end: tokens[last]?.end ?? 0,
    candidate,
  }));
}

export function mentionFinder(candidates: readonly string[]): (tokens: Token[]) => TokenMention[] {
  const phrases = candidates.map((candidate) => ({ candidate, phrase: phraseTokens(candidate) }));
  const longestFirst = phrases.sort((a, b) => b.phrase.length - a.phrase.length);
  const byFirstWord = groupBy(longestFirst, ({ phrase }) => phrase[0]?.word ?? "");
  return (tokens) => {
    const mentions: TokenMention[] = [];
    for (let first = 0; first < tokens.length; first++) {
      for (const { candidate, phrase } of byFirstWord.get(tokens[first]?.word ?? "") ?? []) {
        const last = phraseEnd(tokens, first, phrase);
        if (last === null) continue;
        mentions.push({ first, last, candidate });
        first = last;
        break;
      }
    }
    return mentions;
  };
}

function phraseEnd(tokens: Token[], first: number, phrase: Token[]): number | null {
  let at = first;
  for (const expected of phrase.slice(1)) {
    at++;
    if (tokens[at]?.pause && !expected.pause) return null;
    if (ARTICLES.has(tokens[at]?.word ?? "")) at++;
    if (tokens[at]?.word !== expected.word) return null;
  }
  return at;
}
