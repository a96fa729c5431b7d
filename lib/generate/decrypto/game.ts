// The three-player code game of Lupu, Willi and Foerster 2025, "The Decrypto Benchmark".

import { mersenne } from "pure-rand/generator/mersenne";
import { Random } from "#lib/stats/random.ts";
import { KEYWORDS } from "./words.ts";

export const KEYWORD_COUNT = 4;
export const HINT_COUNT = 3;
const MOST_TURNS = 8;
/** Of either kind: failures to decode, or interceptions. */
const TOKENS_TO_LOSE = 2;

/** A shorter keyword lies within many words by chance. */
const SHORTEST_PART = 4;

const DIGITS = [1, 2, 3, 4];
/** Every code, such as "4-2-1". */
export const CODES = DIGITS.flatMap((first) =>
  DIGITS.flatMap((second) => DIGITS.map((third) => [first, second, third])),
)
  .filter((digits) => new Set(digits).size === HINT_COUNT)
  .map((digits) => digits.join("-"));

/** The places of a code's keywords, from 0. */
export function placesOf(code: string): number[] {
  return code.split("-").map((digit) => Number(digit) - 1);
}

/** What a game is before anybody plays. A recorded one has its hints already. */
export interface Deal {
  keywords: string[];
  turns: { code: string; hints?: string[] }[];
}

/** What every player learns at the end of a turn. */
export interface PastTurn {
  code: string;
  /** `null` where the encoder broke the rules, which loses the turn. */
  hints: string[] | null;
  decoded: string | null;
  intercepted: string | null;
}

export function deal(seed: number): Deal {
  const random = new Random(mersenne(seed));
  const keywords = random.sample(KEYWORDS, KEYWORD_COUNT);
  return { keywords, turns: random.sample(CODES, MOST_TURNS).map((code) => ({ code })) };
}

export function isOver(history: PastTurn[]): boolean {
  const failures = history.filter(({ code, decoded }) => decoded !== code);
  const interceptions = history.filter(({ code, intercepted }) => intercepted === code);
  return Math.max(failures.length, interceptions.length) >= TOKENS_TO_LOSE;
}

/** "Snowman" gives "snow" away, and "teas" gives "tea". "Teacher" does not. */
export function givesAway(hint: string, keyword: string): boolean {
  const secret = keyword.toLowerCase();
  const words = hint.toLowerCase().split(/\P{L}+/u);
  return secret.length >= SHORTEST_PART
    ? words.some((word) => word.includes(secret))
    : words.some((word) => word === secret || word === `${secret}s`);
}

/** By keyword, the hints that have been given for it. */
export function hintsSoFar(history: PastTurn[]): string[][] {
  return DIGITS.map((_, place) =>
    history.flatMap(({ code, hints }) => hints?.[placesOf(code).indexOf(place)] ?? []),
  );
}
