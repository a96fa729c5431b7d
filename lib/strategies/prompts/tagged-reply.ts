import type { Reply } from "#lib/generate/reference/reference-trace.ts";
import type { Call, Message } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import type { PromptStyle } from "#lib/schema/training/trained.ts";
import { OPTION_LETTERS } from "#lib/text/options.ts";
import { isWholePrompt } from "#lib/trace/item-keys.ts";
import type { Respondent, Strategy } from "../strategy.ts";
import { WORKED_EXAMPLES } from "./examples.ts";

type Question = Omit<Item, "answer">;

/** One tagged part of a reply. */
export interface Section {
  tag: string;
  instruction: string;
  example(reply: Reply): string;
}

export type Sections = [Section, ...Section[]];

/** Without a system message, many chat templates put in a longer one of their own. */
const BRIEF_INSTRUCTIONS: Message = { role: "system", content: "Answer the question." };

export const ANSWER_SECTION: Section = {
  tag: "answer",
  instruction: "Give only the answer, in a few words. If there are choices, copy one of them.",
  // With a space before it, a word has the tokens that it has in the story, so it is copied whole.
  example: ({ answer }) => ` ${answer}`,
};

/** Lays out a section whose content is a line apiece. */
export function onOwnLines(lines: string[]): string {
  return `\n${lines.join("\n")}\n`;
}

/** A reply without its tags, and without any thinking that a model puts first. */
export function textBetween(output: string, opening: string, closing: string): string {
  const reply = output.split("</think>").at(-1) ?? "";
  const [kept = ""] = (reply.split(opening).at(-1) ?? "").split(closing, 1);
  return kept.trim();
}

/** Asks for a reply that runs from one tag to another. A model that can be is given the first. */
export function askBetween(
  respondent: Respondent,
  messages: Message[],
  opening: string,
  closing: string,
): Promise<Call> {
  const prefill = respondent.canContinue ? opening : null;
  return respondent.reply({ messages, prefill, stopAfter: [closing] });
}

/** Asks once, for these sections in order. */
export function askForSections(sections: Sections): Strategy["ask"] {
  return async (item, respondent) => {
    const messages = messagesFor(sections, item, respondent.promptStyle ?? "full");
    return [await askBetween(respondent, messages, firstTag(sections), `</${ANSWER_SECTION.tag}>`)];
  };
}

/**
 * The instructions and examples come first and the question last, so that consecutive prompts
 * share a long prefix, which backends cache.
 */
export function messagesFor(sections: Sections, item: Question, style: PromptStyle): Message[] {
  const preamble =
    style === "brief" ? [BRIEF_INSTRUCTIONS] : [instructions(sections), ...exampleTurns(sections)];
  return [...preamble, questionTurn(item)];
}

export function firstTag([{ tag }]: Sections): string {
  return `<${tag}>`;
}

export function writeReply(sections: Section[], reply: Reply): string {
  const parts = sections.map(({ tag, example }) => `<${tag}>${example(reply)}</${tag}>`);
  // Without the last line break, SmolLM2 often ends its turn before the tag's final ">".
  return `${parts.join("\n")}\n`;
}

function instructions(sections: Section[]): Message {
  const parts = sections.map(({ tag, instruction }) => `<${tag}>${instruction}</${tag}>`);
  const task = "Read the story and answer the question about it. Reply in exactly this form:";
  return { role: "system", content: [task, ...parts].join("\n") };
}

function exampleTurns(sections: Section[]): Message[] {
  return WORKED_EXAMPLES.flatMap((worked) => [
    questionTurn({ story: worked.story.join("\n"), question: worked.question, choices: null }),
    { role: "assistant", content: writeReply(sections, worked) },
  ]);
}

export function questionTurn({ story, question, choices }: Question): Message {
  const lines = isWholePrompt({ question })
    ? [story]
    : ["Story:", story, "", `Question: ${question}`];
  if (choices?.length) lines.push("Choices:", ...choices.map(listChoice));
  return { role: "user", content: lines.join("\n") };
}

function listChoice(choice: string, index: number): string {
  const letter = OPTION_LETTERS[index];
  return letter ? `${letter}. ${choice}` : `- ${choice}`;
}
