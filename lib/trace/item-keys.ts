import { splitQuestion } from "#lib/text/options.ts";
import { storySentences } from "#lib/text/story-sentences.ts";

/** The question without options appended to it. */
export function bareQuestion(question: string): string {
  return splitQuestion(question).bare;
}

const TITLE_LENGTH = 110;

/** Where no question could be told apart, the story is the whole prompt. */
export function isWholePrompt({ question }: { question: string }): boolean {
  return question.trim() === "";
}

/** What lists and headings call an item: its question, or else the start of its prompt. */
export function itemTitle(item: { story: string; question: string }): string {
  if (!isWholePrompt(item)) return bareQuestion(item.question);
  const start = item.story
    .trimStart()
    .slice(0, 4 * TITLE_LENGTH)
    .replace(/\s+/g, " ")
    .trim();
  const characters = Array.from(start);
  if (characters.length <= TITLE_LENGTH) return start;
  const shown = characters.slice(0, TITLE_LENGTH).join("");
  const wordEnd = shown.lastIndexOf(" ");
  return `${wordEnd > shown.length / 2 ? shown.slice(0, wordEnd) : shown}…`;
}

const HAS_WORDS = /[\p{L}\p{N}]/u;

/**
 * Equal for copies of a story that differ only in line numbers, case, spacing, underscores or
 * dividers such as `***`.
 */
export function storyKey(story: string): string {
  const sentences = storySentences(story).map((sentence) => sentence.text);
  return normalise(sentences.filter((text) => HAS_WORDS.test(text)).join(" "));
}

/** What items join on across runs. */
export function itemKey(
  item: { story: string; question: string },
  ofStory: string = storyKey(item.story),
): string {
  return `${ofStory}\n${normalise(bareQuestion(item.question))}`;
}

// Chinese has no spaces, so one there can only come from layout.
const SPACE_BESIDE_CHINESE = /(?<=[\p{sc=Han}。]) | (?=\p{sc=Han})/gu;

function normalise(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_]+/g, " ")
    .replace(SPACE_BESIDE_CHINESE, "")
    .trim();
}
