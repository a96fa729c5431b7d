// Answers of several parts, which are right only if every part is: a code, numbered words, people.
import type { Item } from "#lib/schema/item.ts";
import { slice } from "#lib/text/range.ts";
import { tokenize } from "#lib/text/tokens.ts";
import { conversationTurns } from "#lib/text/turns.ts";
import type { Section } from "../output/section.ts";
import type { Answer } from "./answer.ts";

/** Gives one spelling for all ways of writing a list, or `null` for text that holds none. */
export type ListReader = (text: string) => string | null;

const DIGITS = /^\d(?:-\d){1,9}$/;
const NUMBERED = /^1: [^,]+(?:, \d: [^,]+)+$/;
const ASKS_FOR_PEOPLE = /\blist (?:all )?(?:of )?(?:the )?(?:characters|people)\b/i;
const DENIES = /\b(?:not|unaware|absent|away|except|neither|left|missed|later)\b|n['’]t\b/i;
const LONGEST_READ = 5000;

function digitReader(count: number): ListReader {
  const run = new RegExp(
    String.raw`(?<!\d[-, ]{0,3})\d(?:[-, ]{0,3}\d){${count - 1}}(?![-, ]{0,3}\d)`,
    "g",
  );
  return (text) => text.match(run)?.at(-1)?.match(/\d/g)?.join("-") ?? null;
}

export function numberedWords(words: string[]): string {
  return words.map((word, index) => `${index + 1}: ${word}`).join(", ");
}

function wordReader(count: number): ListReader {
  return (text) => {
    const words = text
      .split(/[,;\n]|\s(?=\d[:.)])/)
      .map((part) => tokenize(part.replace(/^\W*\d\W+/, "")).map(({ word }) => word))
      .filter((part) => part.length > 0);
    return words.length === count ? numberedWords(words.map((part) => part.join(" "))) : null;
  };
}

function peopleReader(people: string[]): ListReader {
  return (text) => {
    const granted = text
      .split(/[.;()\n]|\b(?:but|while|whereas|because|since)\b|\b(?=except)/)
      .filter((part) => !DENIES.test(part));
    const words = new Set(tokenize(granted.join(" ")).map(({ word }) => word));
    const named = people.filter((name) => tokenize(name).every(({ word }) => words.has(word)));
    return named.sort().join(", ") || null;
  };
}

/** `null` for an item whose answer is no list. Gold tells the list's form, and no part of it. */
export function listReaderOf({ story, question, answer }: Item): ListReader | null {
  if (answer === null) return null;
  if (DIGITS.test(answer)) return digitReader(answer.split("-").length);
  if (NUMBERED.test(answer)) return wordReader(answer.split(", ").length);
  const turns = ASKS_FOR_PEOPLE.test(question) ? conversationTurns(story) : null;
  return turns && peopleReader([...new Set(turns.map(({ speaker }) => speaker))]);
}

/** From the last answer section, or else from the last paragraph that is not thinking. */
export function findList(output: string, sections: Section[], read: ListReader): Answer | null {
  const section =
    sections.findLast(({ kind, isDraft }) => kind === "answer" && !isDraft) ??
    sections.findLast(({ kind, source }) => kind === "prose" || source === "json");
  if (!section) return null;
  const isMarked = section.kind === "answer";
  const paragraph = isMarked ? 0 : slice(output, section).trimEnd().lastIndexOf("\n\n") + 1;
  const start = Math.max(section.start + paragraph, section.end - LONGEST_READ);
  const text = read(output.slice(start, section.end));
  return text === null
    ? null
    : { start, end: section.end, kind: "other", text, isOnlyAnswer: isMarked };
}
