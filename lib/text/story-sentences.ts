import { slice } from "./range.ts";
import { splitLines, splitSentences } from "./sentences.ts";

export type StorySentence = { text: string; marker: string | null };

const BARE_NUMBER = /^(\d{1,4}):?[ \t]+(?=\S)/;

/** A story by lines, then by sentences, with line numbers set apart. */
export function storySentences(story: string): StorySentence[] {
  const sentences = splitLines(story, { start: 0, end: story.length }, false)
    .flatMap((line) => splitSentences(story, line))
    .map((sentence) => ({ text: slice(story, sentence), marker: sentence.marker }))
    .filter(({ text }) => text !== "");
  return hasBareNumbers(sentences) ? withNumbersApart(sentences) : sentences;
}

/** ToMi and Hi-ToM number lines with no full stop, as in "1 Ava left"; "3 friends met" is prose. */
function hasBareNumbers(sentences: StorySentence[]): boolean {
  const [first = "", second] = sentences
    .map(({ text }) => text)
    .filter((text) => BARE_NUMBER.test(text));
  return /^[01]\b/.test(first) && (second !== undefined || /^1:? \p{Lu}/u.test(first));
}

function withNumbersApart(sentences: StorySentence[]): StorySentence[] {
  return sentences.map((sentence) => {
    const number = sentence.marker === null ? BARE_NUMBER.exec(sentence.text) : null;
    if (!number) return sentence;
    return { text: sentence.text.slice(number[0].length), marker: number[0].trim() };
  });
}
