import type { Message } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import { letterPosition } from "#lib/text/options.ts";
import { isBlank } from "../containers/text.ts";
import { itemOfPrompt } from "../prompts/item-of-prompt.ts";
import type { PromptParts } from "../prompts/split-prompt.ts";
import { parseChoices } from "../table/choices.ts";
import { columnKey, type Field, findColumn, goldOverAnswer, namesFor } from "../table/columns.ts";
import { assistantPositions } from "./calls.ts";
import type { Reading } from "./records.ts";
import { type Fields, isScalar, nameOf, without } from "./values.ts";

/** What a log tells of an item. */
export interface ItemClues {
  /** The data set's own row, a test's variables or a sample's metadata. */
  fields: Fields;
  /** What the model was asked, before any template where the log has that. */
  prompt: Message[];
  /** The options in the order of the log's letters. */
  choices?: string[] | null;
  /** The log's own gold answer, or a list of them. */
  target?: unknown;
}

const LETTER = /^\(?([A-Z])[).:]?$/;
const MATCHED_LETTERS = 20;
/** `scenario` may hold a category's name, which is shorter than any story. */
const MIN_STORY_LENGTH = 25;
const MAX_FOLLOW_UPS = 10;
const COMMON_WORDS = new Set(
  "the and are was were has had did does not for you your that this what where which with about answer".split(
    " ",
  ),
);

/** The item, and the fields that were not used for it. */
export function readItem(clues: ItemClues, reading: Reading): { item: Item; rest: Fields } {
  const { fields, prompt } = clues;
  const own = ownTexts(fields, prompt);
  const parts = storyAndQuestion(own, prompt);
  if (parts.question === "" && prompt.length > 0) {
    reading.notices.count(
      reading.place,
      "No story and question could be told apart, so the prompt is shown whole and not checked",
    );
  }
  const choicesName = namesOf(fields, "choices").find((name) => parseChoices(fields[name]));
  const ownChoices = choicesName === undefined ? null : parseChoices(fields[choicesName]);
  const choices = clues.choices ?? inShownOrder(ownChoices, parts.choices);
  const target = goldOf(clues.target, choices, reading);
  const [answerName, ...outranked] = target === null ? namesOf(fields, "answer") : [];
  const modelsAnswer = findColumn(outranked, "answer");
  if (answerName && modelsAnswer) reading.notices.add(goldOverAnswer(answerName, modelsAnswer));
  const ownAnswer = answerName && goldOf(fields[answerName], ownChoices ?? choices, reading);

  const { story, question } = parts;
  const usedNames = [
    own.story?.text === story ? own.story.name : undefined,
    own.question?.text === question ? own.question.name : undefined,
    ownAnswer ? answerName : undefined,
    choicesName,
  ];
  return {
    item: { story, question, choices, answer: target ?? (ownAnswer || null) },
    rest: without(fields, usedNames),
  };
}

/** The names that could hold a field, the likeliest first. */
export function namesOf(fields: Fields, field: Field): string[] {
  return namesFor(field, Object.keys(fields));
}

interface OwnText {
  name: string;
  text: string;
}

type OwnTexts = Partial<Record<"story" | "question", OwnText>>;

/** Under a looser name, such as `context`, a field counts only if the model was shown it. */
function ownTexts(fields: Fields, prompt: Message[]): OwnTexts {
  const stories = textsOf(fields, "story");
  const questions = textsOf(fields, "question");
  if (stories.length + questions.length === 0) return {};
  const named = stories.find(({ name }) => columnKey(name) === "story");
  if (named && questions[0]) return { story: named, question: questions[0] };
  const shown = lettersOf(prompt.map(({ content }) => content).join(""));
  const wasShown = ({ text }: OwnText): boolean =>
    prompt.length === 0 || shown.includes(lettersOf(text).slice(0, MATCHED_LETTERS));
  const long = stories.filter(({ text }) => text.length >= MIN_STORY_LENGTH);
  return {
    story: long.find((one) => one === named || wasShown(one)),
    question: questions.find(wasShown),
  };
}

function textsOf(fields: Fields, field: Field): OwnText[] {
  return namesOf(fields, field).flatMap((name) => {
    const value = fields[name];
    const text = Array.isArray(value) && value.every(isScalar) ? value.join("\n") : value;
    return typeof text === "string" && !isBlank(text) ? [{ name, text }] : [];
  });
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/\P{L}+/gu, "");
}

function storyAndQuestion({ story, question }: OwnTexts, prompt: Message[]): PromptParts {
  const split = splitConversation(prompt);
  if (story && question) return { ...split, story: story.text, question: question.text };
  const ownText = (story ?? question)?.text;
  if (ownText === undefined) return split;
  // One field may hold both, and is free of the prompt's instructions and worked examples.
  const within = itemOfPrompt(ownText);
  if (within.question !== "" && (!story || within.question === split.question)) {
    return { ...within, choices: within.choices ?? split.choices };
  }
  if (!story) return split;
  if (split.question !== "") return { ...split, story: story.text };
  const asked = itemOfPrompt([{ role: "user", content: story.text }, ...prompt]);
  return asked.question === "" ? split : { ...asked, story: story.text };
}

/** The last question that is about the story, rather than about a reply, as "Are you sure?" is. */
export function splitConversation(messages: Message[]): PromptParts {
  const last = itemOfPrompt(messages);
  const replies = assistantPositions(messages);
  if (last.question === "" || replies.length === 0 || isAboutStory(last)) return last;
  const ends = new Set([...replies.slice(-MAX_FOLLOW_UPS).reverse(), replies[0]]);
  for (const end of ends) {
    const earlier = itemOfPrompt(messages.slice(0, end));
    if (isAboutStory(earlier)) return earlier;
  }
  return last;
}

function isAboutStory({ story, question }: PromptParts): boolean {
  const told = new Set(wordsOf(story));
  return wordsOf(question).some((word) => told.has(word) && !COMMON_WORDS.has(word));
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{sc=Han}|\p{L}{3,}/gu) ?? [];
}

/** A model's letter refers to the order in its prompt, where the options may have been shuffled. */
function inShownOrder(own: string[] | null, shown: string[] | null): string[] | null {
  if (own === null || shown === null) return own ?? shown;
  const areSame = JSON.stringify(own.toSorted()) === JSON.stringify(shown.toSorted());
  return areSame ? shown : own;
}

function goldOf(target: unknown, choices: string[] | null, reading: Reading): string | null {
  const golds = [target].flat().flatMap((one) => nameOf(one) ?? []);
  const texts = golds.map((gold) => optionNamed(gold, choices));
  if (new Set(texts).size > 1) {
    reading.notices.count(
      reading.place,
      "Of several right answers, only the first counts as gold here",
    );
  }
  return texts[0] ?? null;
}

/** The text of the option that a letter names, so that gold holds in any order of the options. */
function optionNamed(gold: string, choices: string[] | null): string {
  const letter = LETTER.exec(gold)?.[1];
  if (letter === undefined || choices === null || choices.includes(gold)) return gold;
  return choices[letterPosition(letter)] ?? gold;
}
