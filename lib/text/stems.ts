import { phraseTokens, wordSet } from "./tokens.ts";

const FUNCTION_WORDS = wordSet(`is are was were has have had be been now with in on of to it that
  and for from at by as into`);
const STEM_LENGTH = 4;

/** The starts of a phrase's content words, so that "peeled" meets "peels". */
export function stems(phrase: string): string[] {
  return phraseTokens(phrase)
    .filter(({ word }) => !FUNCTION_WORDS.has(word))
    .map(({ word }) => word.slice(0, STEM_LENGTH));
}

/**
 * The index of the one rival that a phrase fits best, or `null`. Only the words on which the
 * rivals differ count, and a rival that is negated where the phrase is not loses by it.
 */
export function bestFit(phrase: string, rivals: string[]): number | null {
  const said = new Set(stems(phrase));
  const worded = rivals.map((rival) => new Set(stems(rival)));
  const tells = (stem: string): boolean =>
    stem !== "not" && (worded.length === 1 || !worded.every((words) => words.has(stem)));
  const scores = worded.map((words) => {
    const shared = [...said].filter((stem) => words.has(stem));
    if (shared.every((stem) => stem === "not")) return Number.NEGATIVE_INFINITY;
    return shared.filter(tells).length - (words.has("not") === said.has("not") ? 0 : said.size);
  });
  const best = Math.max(...scores);
  return best >= 0 && scores.indexOf(best) === scores.lastIndexOf(best)
    ? scores.indexOf(best)
    : null;
}
