import { sumBy } from "#lib/lists/sums.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";

const CHINESE_CHARACTER = /\p{sc=Han}/gu;
const SEPARATOR = /[\s\p{sc=Han}，。、；：！？]/u;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

// Most Chinese words have one or two characters. A fixed ratio, unlike a dictionary, gives the
// same count in every runtime.
const CHARACTERS_PER_CHINESE_WORD = 1.5;

export function countWords(text: string): number {
  const spaced = text.split(SEPARATOR).filter((part) => LETTER_OR_DIGIT.test(part)).length;
  const characters = text.match(CHINESE_CHARACTER)?.length ?? 0;
  return spaced + Math.ceil(characters / CHARACTERS_PER_CHINESE_WORD);
}

/** The length of a trace's reasoning: the words in its rules and steps. */
export function reasoningWords(record: CheckedRecord): number {
  return sumBy([...record.rules, ...record.steps], ({ text }) => countWords(text));
}
