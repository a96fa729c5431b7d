import type { Item } from "#lib/schema/item.ts";
import { slice } from "#lib/text/range.ts";
import { phraseKey, type Token, tokenize } from "#lib/text/tokens.ts";
import { capitalise } from "#lib/text/wording.ts";
import {
  coreWords,
  itemOptions,
  mentionFinder,
  placeCandidates,
  type TokenMention,
} from "../candidates.ts";
import { bareQuestion } from "../item-keys.ts";
import { AUXILIARIES, FUNCTION_WORDS, RELATION_OF, ROOMS } from "../lexicon.ts";
import { storyPlaces } from "../places.ts";
import { type Topic, topicOf } from "./cues.ts";
import { type ListReader, listReaderOf } from "./list-answer.ts";

export type Candidate = {
  text: string;
  key: string;
  /** Its words without a leading preposition, and the relation which that stood for. */
  core: string[];
  relation: string | null;
  isRoom: boolean;
};

/** All that reading an answer may know. Which candidate is gold is not part of it. */
export type Question = {
  text: string;
  story: string;
  tokens: Token[];
  topic: Topic;
  /** The people asked about, outermost believer first. */
  names: string[];
  /** Whether a capitalised word is somebody in the story, and not just a sentence's first word. */
  isPerson: (word: string) => boolean;
  wantsRoom: boolean;
  /** Set where the answer is yes or no: the candidates' own words for the two. */
  polar: { yes: string; no: string } | null;
  options: string[] | null;
  candidates: Candidate[];
  findMentions: (tokens: Token[]) => TokenMention[];
  /** Set where the answer is a list. */
  readList: ListReader | null;
};

const YES = /^(?:yes|true|是|是 的|对|会)$/;
const NO = /^(?:no|false|否|not 是|not 对|not 会)$/;

export function readQuestion(item: Item): Question {
  const text = bareQuestion(item.question);
  const tokens = tokenize(text);
  const words = tokens.map((token) => token.word);
  const options = itemOptions(item);
  const places = options ? [] : storyPlaces(item.story);
  const texts = options ?? placeCandidates(places, item);
  const rooms = places.filter((place) => place.isRoom);
  const roomKeys = new Set(rooms.map((room) => phraseKey(room.name)));
  const candidates = texts.map((candidate) => readCandidate(candidate, roomKeys));
  const asksYesOrNo = AUXILIARIES.has(words[questionStart(tokens)] ?? "") && !words.includes("or");
  return {
    text,
    story: item.story,
    tokens,
    topic: topicOf(words) ?? "reality",
    names: tokens
      .slice(questionStart(tokens) + 1)
      .filter((token) => isName(text, token))
      .map(({ word }) => word),
    isPerson: (word) => !FUNCTION_WORDS.has(word) && item.story.includes(capitalise(word)),
    wantsRoom: words.includes("room"),
    polar: polarWords(candidates, !options && asksYesOrNo && item.answer === null),
    options,
    candidates,
    findMentions: mentionFinder(texts),
    readList: options ? null : listReaderOf(item),
  };
}

/** Skips a lead-in, as in "When Anne is back, where will Sally look?". */
function questionStart(tokens: Token[]): number {
  const opens = ({ word, pause }: Token): boolean =>
    pause === "," && (AUXILIARIES.has(word) || /^(?:where|what|which|how|in)$/.test(word));
  return Math.max(0, tokens.findIndex(opens));
}

export function isName(text: string, token: Token): boolean {
  return /^\p{Lu}\p{Ll}/u.test(slice(text, token)) && !FUNCTION_WORDS.has(token.word);
}

function readCandidate(text: string, roomKeys: Set<string>): Candidate {
  const key = phraseKey(text);
  const core = coreWords(text);
  const hasPreposition = core.join(" ") !== key;
  return {
    text,
    key,
    core,
    relation: (hasPreposition && RELATION_OF.get(key.split(" ", 1)[0] ?? "")) || null,
    isRoom: roomKeys.has(core.join(" ")) || ROOMS.has(core.at(-1) ?? ""),
  };
}

function polarWords(candidates: Candidate[], isAssumed: boolean): Question["polar"] {
  const yes = candidates.find(({ key }) => YES.test(key))?.text;
  const no = candidates.find(({ key }) => NO.test(key))?.text;
  return yes || no || isAssumed ? { yes: yes ?? "yes", no: no ?? "no" } : null;
}
