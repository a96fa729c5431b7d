import { FUNCTION_WORDS, RELATION_OF, ROOMS } from "./lexicon.ts";
import { ARTICLES, phraseKey, type Token, tokenize, wordSet } from "./tokens.ts";

export type Place = { name: string; isRoom: boolean };

const LONGEST_NAME = 4;
const ENTERING = wordSet("enter enters entered exit exits exited");
const HOLDING = wordSet("contains contained holds held");
const NOT_PLACES = wordSet(`morning afternoon evening night day meantime beginning end story moment
  time way top front middle fact process following minute hurry`);
const AFTER_A_NAME = wordSet(`goes went leaves left using containing holding carrying located
  labeled labelled filled full during outside today yesterday instead upstairs downstairs
  contains holds sits lies stands secretly quietly quickly unnoticed`);

const CHINESE_PLACE =
  /[在到进入从](?:了|一个)?((?:(?![在到进入从了的把和])\p{sc=Han}){1,5}?)(?:里|中|内|上|下)/gu;

/** The containers and rooms that a story names, in order and as it first spells them. */
export function storyPlaces(story: string): Place[] {
  const places = new Map<string, Place>();
  const add = (name: string, isEntered: boolean): void => {
    const key = phraseKey(name);
    const head = key.slice(key.lastIndexOf(" ") + 1);
    if (NOT_PLACES.has(head)) return;
    const place = places.get(key) ?? { name, isRoom: ROOMS.has(head) };
    places.set(key, { ...place, isRoom: place.isRoom || isEntered });
  };
  const tokens = tokenize(story);
  tokens.forEach((token, index) => {
    if (!ARTICLES.has(token.word)) return;
    const name = nameFrom(story, tokens, index + 1);
    const [first, last] = [name[0], name.at(-1)];
    if (!first || !last) return;
    const isHolder = HOLDING.has(tokens[index + name.length + 1]?.word ?? "");
    if (isHolder || leadsToPlace(tokens, index - 1)) {
      add(story.slice(first.start, last.end), ENTERING.has(tokens[index - 1]?.word ?? ""));
    }
  });
  for (const match of story.matchAll(CHINESE_PLACE)) add(match[1] ?? "", false);
  return [...places.values()];
}

function leadsToPlace(tokens: Token[], index: number): boolean {
  const word = tokens[index]?.word ?? "";
  if (word === "of") return ["out", "top", "inside"].includes(tokens[index - 1]?.word ?? "");
  return RELATION_OF.has(word) || ENTERING.has(word) || word === "from";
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
