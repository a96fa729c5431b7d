import { slice } from "./range.ts";
import { splitLines, splitSentences } from "./sentences.ts";

export type StorySentence = { text: string; marker: string | null };

const BARE_LINE_NUMBER = /^(\d{1,4}:?)[ \t]+(?=\S)/;

/** A story by lines, then by sentences, with line numbers set apart. */
export function storySentences(story: string): StorySentence[] {
  const lines = splitLines(story, { start: 0, end: story.length }, false);
  const numbers = lines.map((line) => BARE_LINE_NUMBER.exec(slice(story, line)));
  // One line that starts "3 friends met" is not numbered.
  const isNumbered = numbers.filter(Boolean).length > 1 || /^1 \p{Lu}/u.test(story);
  return lines.flatMap((line, index) => {
    const number = isNumbered ? numbers[index] : null;
    const start = line.start + (number?.[0].length ?? 0);
    return splitSentences(story, { start, end: line.end })
      .filter((sentence) => sentence.start < sentence.end)
      .map((sentence, position) => ({
        text: slice(story, sentence),
        marker: (position === 0 ? number?.[1] : null) ?? sentence.marker,
      }));
  });
}
