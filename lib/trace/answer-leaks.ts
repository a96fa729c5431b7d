import type { Item } from "#lib/schema/item.ts";
import { letterPosition } from "#lib/text/options.ts";
import { phraseKey, wordSet } from "#lib/text/tokens.ts";
import {
  coreWords,
  findMentions,
  itemOptions,
  LONE_LETTER,
  type Mention,
  placeCandidates,
} from "./candidates.ts";
import { storyPlaces } from "./places.ts";

const MASK = "[hidden]";

/** Longer candidates are sentences, whose last word names nothing. */
const LONGEST_NAME = 4;
/** As answers these are also everyday words ("no one"), so they count only where they are announced. */
const POLAR = wordSet("yes no true false");

const CUE = "answer|option|choice|letter|choose|pick|select|say";
const LINK = "(?: is| (?:must|should|will|would) be)?:?";
const OPENING = `["'“(*]{0,2}`;
const LABEL = String.raw`([a-z]|yes|no|true|false)\b`;
const ANNOUNCEMENTS = [
  String.raw`\b(?:${CUE})${LINK} ${OPENING}${LABEL}`,
  String.raw`\bthen(?: it is)? ${OPENING}${LABEL}(?=\W{0,3}$)`,
  String.raw`(?<![a-z])\(${LABEL}\)`,
  `["“]${LABEL}[.,]?["”]`,
].map((pattern) => new RegExp(pattern, "dgi"));
const LETTER_BEFORE_OPTION = /\b([A-Z])[.):] (?:the )?$/d;
const LONGEST_LETTER_LEAD = " A. the ".length;

export interface Screened {
  /** The rules name the true answer or its letter. */
  leaks: boolean;
  /** The rules with every candidate answer hidden alike, true or not. */
  masked: string[];
}

function optionOfLetter(text: string, options: string[]): string | undefined {
  const letter = LONE_LETTER.exec(text)?.[1];
  return letter === undefined ? undefined : options[letterPosition(letter)];
}

/** Rooms are left alone unless one is the answer: rules need them to say who was present. */
function candidatesOf(item: Item, options: string[]): string[] {
  const places = storyPlaces(item.story);
  const key = coreWords(item.answer ?? "").join(" ");
  const asksForRoom = places.some(({ name, isRoom }) => isRoom && phraseKey(name) === key);
  const containers = places.filter(({ isRoom }) => asksForRoom || !isRoom);
  if (options.length === 0) return placeCandidates(containers, item);
  return item.answer === null ? options : [...options, item.answer];
}

/** "green_basket" is also "the basket" and "the green one". */
function shortNames(words: string[]): string[] {
  if (words.length < 2 || words.length > LONGEST_NAME) return [];
  return [words.slice(-1).join(" "), [...words.slice(0, -1), "1"].join(" ")];
}

/** Each way of naming a candidate, with the candidates that it may mean. */
function namesOf(candidates: string[]): Map<string, Set<string>> {
  const keys = candidates.map(coreKey).filter((key) => !POLAR.has(key));
  const names = new Map<string, Set<string>>();
  for (const key of keys) {
    for (const name of shortNames(key.split(" "))) {
      names.set(name, (names.get(name) ?? new Set<string>()).add(key));
    }
  }
  for (const key of keys) names.set(key, new Set([key]));
  return names;
}

function coreKey(phrase: string): string {
  return coreWords(phrase).join(" ");
}

/** Letters, and yes or no, that a rule gives as the answer. Their candidate is the label itself. */
function announcedLabels(rule: string, named: Mention[]): Mention[] {
  const labelOf = (match: RegExpExecArray | null, offset = 0): Mention[] => {
    const [start, end] = match?.indices?.[1] ?? [];
    if (start === undefined || end === undefined) return [];
    return [{ start: offset + start, end: offset + end, candidate: match?.[1] ?? "" }];
  };
  const beforeOptions = named.flatMap(({ start }) => {
    const from = Math.max(0, start - LONGEST_LETTER_LEAD);
    return labelOf(LETTER_BEFORE_OPTION.exec(rule.slice(from, start)), from);
  });
  const announced = ANNOUNCEMENTS.flatMap((pattern) => [...rule.matchAll(pattern)]);
  return [...announced.flatMap((match) => labelOf(match)), ...beforeOptions];
}

function hide(rule: string, mentions: Mention[]): string {
  let masked = "";
  let at = 0;
  for (const { start, end } of mentions.toSorted((a, b) => a.start - b.start)) {
    if (start >= at) masked += rule.slice(at, start) + MASK;
    at = Math.max(at, end);
  }
  return masked + rule.slice(at);
}

/** Looks through rules for the answers to an item, whose `answer` is the true one if it is known. */
export function screenRules(rules: string[], item: Item): Screened {
  const options = itemOptions(item) ?? [];
  const answer = item.answer && (optionOfLetter(item.answer.trim(), options) ?? item.answer);
  const candidates = candidatesOf({ ...item, answer }, options);
  const names = namesOf(candidates);
  const isPolar = candidates.some((candidate) => POLAR.has(coreKey(candidate)));
  const trueKey = answer ? coreKey(answer) : null;

  function meaningOf(label: string): string | undefined {
    const option = optionOfLetter(label, options);
    if (option !== undefined) return coreKey(option);
    return isPolar && POLAR.has(label.toLowerCase()) ? label.toLowerCase() : undefined;
  }

  function isTrueAnswer({ candidate }: Mention): boolean {
    const meanings = names.get(candidate) ?? new Set([meaningOf(candidate)]);
    return trueKey !== null && meanings.size === 1 && meanings.has(trueKey);
  }

  const found = rules.map((rule) => {
    const named = findMentions(rule, [...names.keys()]);
    const labels = announcedLabels(rule, named).filter(({ candidate }) => meaningOf(candidate));
    return { rule, mentions: [...named, ...labels] };
  });
  return {
    leaks: found.some(({ mentions }) => mentions.some(isTrueAnswer)),
    masked: found.map(({ rule, mentions }) => hide(rule, mentions)),
  };
}
