import { splitQuestion } from "#lib/text/options.ts";
import { slice } from "#lib/text/range.ts";
import { type Sentence, splitLines, splitSentences } from "#lib/text/sentences.ts";
import { parseChoices } from "../choices.ts";
import { isInstruction, isQuestion } from "./instructions.ts";
import { type Section, sectionsOf } from "./sections.ts";

/** Story and question are exact pieces of the prompt, and empty where it has none. */
export interface PromptParts {
  story: string;
  question: string;
  choices: string[] | null;
}

const BLANK_LINE = /\n[ \t\r]*\n/;
const FENCE = /^(?:```\w*|"""|'''|-{3,}|={3,}|\*{3,})$/;
const OPTION_LINE = /^(?:[(（]?[A-Za-z][.):）．]|[-*•] )/;
const BRACKETED = /^[([][^)\]]{3,500}[)\]]/;
/** ToMi numbers its question like a line of the story, and ends its asides with no full stop. */
const LINE_NUMBER = /^\d{1,4} (?=\p{Lu})/u;
const LEADS_INTO_QUESTION = /^[^"“]{0,300}?[\p{Ll}:] (?=(?:Where|What|Which|Who) )/u;
const SPEAKER = /^\p{Lu}[\p{L} ]{0,30}: /u;

interface Piece extends Sentence {
  text: string;
  /** Where its line starts, if it is the line's first: a list marker belongs to the story. */
  from: number;
  isSpoken: boolean;
}

function piecesOf(text: string): Piece[] {
  return splitLines(text, { start: 0, end: text.length }, false).flatMap((line) =>
    splitSentences(text, line).map((sentence, index) => ({
      ...sentence,
      text: slice(text, sentence),
      from: index === 0 ? line.start : sentence.start,
      isSpoken: SPEAKER.test(slice(text, line)),
    })),
  );
}

/** The text less the instructions around it. Any in its midst stay, so no event is ever cut out. */
function narrativeIn(text: string): string {
  const pieces = piecesOf(text);
  const narrates = (piece: Piece): boolean =>
    piece.text !== "" && !isInstruction(piece.text) && !FENCE.test(piece.text);
  const first = pieces.find(narrates);
  return first ? text.slice(first.from, pieces.findLast(narrates)?.end) : "";
}

/** Worked examples end in a question and its answer, and a blank line follows them. */
function afterExamples(text: string): string {
  const asked = piecesOf(text).findLast((piece) => isQuestion(piece.text) && !piece.isSpoken);
  const gap = asked && BLANK_LINE.exec(text.slice(asked.end));
  return asked && gap ? text.slice(asked.end + gap.index) : text;
}

function choicesAfterQuestion(text: string): string[] | null {
  const [restOfLine = "", ...lines] = text.split("\n").map((line) => line.trim());
  const filled = lines.filter(Boolean);
  const first = filled.findIndex((line) => OPTION_LINE.test(line));
  const after = filled.slice(first).findIndex((line) => !OPTION_LINE.test(line));
  const listed = first < 0 ? [] : filled.slice(first, after < 0 ? undefined : first + after);
  const inline = BRACKETED.exec(restOfLine)?.[0] ?? narrativeIn(restOfLine);
  const candidates = [inline, restOfLine, listed.join("\n")];
  for (const candidate of candidates) {
    const { options } = splitQuestion(`Which? ${candidate}`);
    if (options) return options;
  }
  return listed.length > 1 ? parseChoices(listed.map((line) => line.slice(2))) : null;
}

/** For text with no heading between story and question: the last question is the one asked. */
function splitRunningText(text: string): PromptParts {
  const asked = piecesOf(text).findLast((piece) => isQuestion(piece.text));
  if (!asked) return { story: narrativeIn(text), question: "", choices: null };
  const runsOn = LEADS_INTO_QUESTION.exec(asked.text)?.[0].length ?? 0;
  const [number = ""] = LINE_NUMBER.exec(asked.text) ?? [];
  const storyEnd = runsOn > 0 ? asked.start + runsOn : asked.from;
  return {
    story: narrativeIn(afterExamples(text.slice(0, storyEnd))),
    question: asked.text.slice(runsOn || number.length),
    choices: choicesAfterQuestion(text.slice(asked.end)),
  };
}

/** Under its own heading a question may have several sentences, or no question mark. */
function readQuestionSection(text: string): Omit<PromptParts, "story"> {
  const pieces = piecesOf(text);
  const last = pieces.findLast((piece) => isQuestion(piece.text));
  const end = last?.end ?? text.split("\n", 1)[0]?.length;
  const question = text.slice(0, end).trim();
  return { question, choices: choicesAfterQuestion(text.slice(end)) };
}

/** The text that leads up to a section, less the answer of a worked example that it may open with. */
function leadUpTo(sections: Section[], index: number): string {
  const before = sections[index - 1];
  if (!before || before.kind === "choices" || before.kind === "question") return "";
  if (before.kind === "plain" || before.kind === "story") return before.text;
  const gap = BLANK_LINE.exec(before.text) ?? /\n/.exec(before.text);
  return gap ? before.text.slice(gap.index) : "";
}

function splitAtHeadings(sections: Section[]): PromptParts {
  const told = sections.findLast(({ kind }) => kind === "story");
  const askedAt = sections.findLastIndex(({ kind }) => kind === "question");
  const asked = sections[askedAt];
  if (!asked) {
    const from = told ? sections.indexOf(told) : 0;
    const texts = sections.slice(from).map(({ kind, text }, index) => {
      const isRunning = kind === "plain" || kind === "story";
      return isRunning ? text : leadUpTo(sections, from + index + 1);
    });
    const parts = texts.map(splitRunningText);
    const last = parts.findLast(({ question }) => question !== "");
    const story = last?.story || parts.findLast((part) => part.story !== "")?.story;
    return { question: "", choices: null, ...last, story: story ?? "" };
  }
  const story = narrativeIn(told?.text ?? afterExamples(leadUpTo(sections, askedAt)));
  const within = splitRunningText(asked.text);
  const holdsBoth = within.story !== "" && within.question !== "";
  if (holdsBoth && (story === "" || (!told && within.story.length > story.length))) return within;
  return { story, ...readQuestionSection(asked.text) };
}

/** Takes one message apart. Where it has several stories, the earlier ones are worked examples. */
export function splitPrompt(text: string): PromptParts {
  const sections = sectionsOf(text);
  const parts = splitAtHeadings(sections);
  const listed = sections.findLast(({ kind }) => kind === "choices")?.text.split(BLANK_LINE)[0];
  const choices = listed ? (choicesAfterQuestion(`\n${listed}`) ?? firstLineChoices(listed)) : null;
  return { ...parts, choices: choices ?? parts.choices };
}

function firstLineChoices(listed: string): string[] | null {
  const lines = listed.split("\n").filter((line) => !isInstruction(line.trim()));
  return parseChoices(lines.join("\n").trim().replace(/\.$/, ""));
}
