import { ARTICLES, type Token, tokenize, wordSet } from "#lib/text/tokens.ts";
import { FUNCTION_WORDS, RELATION_OF, ROOMS } from "./lexicon.ts";

export type Place = { name: string; isRoom: boolean };

const LONGEST_NAME = 4;
const ENTERING = wordSet("enter enters entered exit exits exited");
const BEFORE_OF = wordSet("out top inside");
const HOLDING = wordSet("contains contained holds held");
const NOT_PLACES = wordSet(`morning afternoon evening night day meantime beginning end story moment
  time way top front middle fact process following minute hurry`);
const AFTER_A_NAME = wordSet(`goes went leaves left using containing holding carrying located
  labeled labelled filled full during outside today yesterday instead upstairs downstairs
  contains holds sits lies stands secretly quietly quickly unnoticed`);

const CHINESE_PLACE =
  /[在到进入从](?:了|一个)?((?:(?![在到进入从了的把和])\p{sc=Han}){1,5}?)(?:里|中|内|上|下)/gu;

type Phrase = Place & { key: string; head: string; isPlace: boolean; isDistinct: boolean };

// A story comes with several questions, nearly always one after another.
let latest: { story: string; places: readonly Place[] } | null = null;

/** The containers and rooms that a story names, in order and as it first spells them. */
export function storyPlaces(story: string): readonly Place[] {
  if (latest?.story !== story) latest = { story, places: findPlaces(story) };
  return latest.places;
}

function findPlaces(story: string): Place[] {
  const phrases = nounPhrases(story).filter(({ head }) => !NOT_PLACES.has(head));
  const placeHeads = new Set(phrases.filter((one) => one.isPlace).map((one) => one.head));
  const places = new Map<string, Place>();
  for (const { key, name, head, isRoom, isPlace, isDistinct } of phrases) {
    // "A blue box" is a place, even with nothing put in it, where the red box is one.
    if (!isPlace && !(isDistinct && placeHeads.has(head))) continue;
    const known = places.get(key);
    places.set(key, { name: known?.name ?? name, isRoom: isRoom || (known?.isRoom ?? false) });
  }
  for (const [, name = ""] of story.matchAll(CHINESE_PLACE))
    places.set(name, { name, isRoom: false });
  return [...places.values()];
}

function nounPhrases(story: string): Phrase[] {
  const tokens = tokenize(story);
  const describedHeads = new Set<string>();
  return tokens.flatMap(({ word: article }, index) => {
    const words = ARTICLES.has(article) ? nameFrom(story, tokens, index + 1) : [];
    const [first, last] = [words[0], words.at(-1)];
    if (!first || !last) return [];
    const before = tokens[index - 1]?.word ?? "";
    const isAfterOf = before === "of" && BEFORE_OF.has(tokens[index - 2]?.word ?? "");
    // "Out of the box" looks back to the wooden box that the story already has.
    const isNewSource = (before === "from" || isAfterOf) && !describedHeads.has(last.word);
    const isHolder = HOLDING.has(tokens[index + words.length + 1]?.word ?? "");
    if (words.length > 1) describedHeads.add(last.word);
    return {
      name: story.slice(first.start, last.end),
      key: words.map((token) => token.word).join(" "),
      head: last.word,
      isRoom: ENTERING.has(before) || ROOMS.has(last.word),
      isPlace: RELATION_OF.has(before) || ENTERING.has(before) || isNewSource || isHolder,
      isDistinct: words.length > 1 || article === "a" || article === "an",
    };
  });
}

function nameFrom(story: string, tokens: Token[], first: number): Token[] {
  const name: Token[] = [];
  for (const token of tokens.slice(first, first + LONGEST_NAME)) {
    const isJoined = /[_-]/.test(story.charAt(token.start - 1) + story.charAt(token.end));
    const endsName = FUNCTION_WORDS.has(token.word) || AFTER_A_NAME.has(token.word);
    if (token.pause || (endsName && !isJoined)) break;
    name.push(token);
  }
  return name;
}
