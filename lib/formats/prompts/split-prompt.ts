import { splitQuestion } from "#lib/text/options.ts";
import { slice } from "#lib/text/range.ts";
import { parseChoices } from "../table/choices.ts";
import { askedEpisode, type Episode, wholeStory } from "./episodes.ts";
import { isInstruction } from "./instructions.ts";
import { OPTION_LINE, type Piece, piecesOf, withoutMarker } from "./pieces.ts";

/** Story and question are exact pieces of the prompt, and empty where it has none. */
export interface PromptParts {
  story: string;
  question: string;
  choices: string[] | null;
}

const UNDIVIDED: PromptParts = { story: "", question: "", choices: null };
const BRACKETED = /^[([][^)\]]{3,500}[)\]]/;
const BEFORE_INSTRUCTION = /^.*?\.(?= [A-Z][a-z]+ )/;

function optionsIn(text: string): string[] | null {
  const [restOfLine = "", ...lines] = text.split("\n").map((line) => line.trim());
  const filled = lines.filter(Boolean);
  const first = filled.findIndex((line) => OPTION_LINE.test(line));
  const after = filled.slice(first).findIndex((line) => !OPTION_LINE.test(line));
  const listed = first < 0 ? [] : filled.slice(first, after < 0 ? undefined : first + after);
  const inline = (BRACKETED.exec(restOfLine) ?? BEFORE_INSTRUCTION.exec(restOfLine))?.[0] ?? "";
  for (const candidate of [inline, restOfLine, listed.join("\n")]) {
    const { options } = splitQuestion(`Which? ${candidate}`);
    if (options) return options;
  }
  return listed.length > 1 ? parseChoices(listed.map((line) => line.slice(2))) : null;
}

function choicesOf(prompt: string, { pieces }: Episode, question: Piece): string[] | null {
  const headed = pieces.find(({ section }) => section.kind === "choices")?.section;
  const end = Math.min(question.section.end, pieces.at(-1)?.end ?? 0);
  if (!headed) return optionsIn(prompt.slice(question.end, end));
  const [listed = ""] = slice(prompt, headed).split(/\n\s*\n/);
  const lines = listed.split("\n").filter((line) => !isInstruction(line.trim()));
  return optionsIn(`\n${listed}`) ?? parseChoices(lines.join("\n").trim().replace(/\.$/, ""));
}

/** Questions after an instruction are hints. Two in a row leave open which one is answered. */
function theQuestion({ pieces, questions }: Episode): Piece | null {
  const headed = questions.filter(({ section }) => section.kind === "question");
  const [first, second] = headed.length > 0 ? headed : questions;
  if (!first || !second || second.section.kind === "aside") return first ?? null;
  const between = pieces.slice(pieces.indexOf(first) + 1, pieces.indexOf(second));
  if (between.some(({ role }) => role === "answer")) return questions.at(-1) ?? null;
  return between.some(({ text }) => isInstruction(text)) ? first : null;
}

/** Under its own heading a question needs no question mark, and is then the heading's first line. */
function withHeadedQuestion(prompt: string, pieces: Piece[]): Piece[] {
  const heading = pieces.findLast(({ section }) => section.kind === "question")?.section;
  const own = pieces.filter(({ section }) => section === heading);
  if (!heading || own.some(({ role }) => role === "question")) return pieces;
  const [line = ""] = slice(prompt, heading).split("\n", 1);
  const last = own.findLast(({ end }) => end <= heading.start + line.length);
  return pieces.map((piece): Piece => {
    if (!last || piece.section !== heading || piece.end < last.end) return piece;
    return { ...piece, role: piece === last ? "question" : "other" };
  });
}

/** Takes one message apart. It gives nothing rather than a story or a question that may be wrong. */
export function splitPrompt(prompt: string): PromptParts {
  const episode = askedEpisode(withHeadedQuestion(prompt, piecesOf(prompt)));
  const question = episode && theQuestion(episode);
  if (!episode || (!question && episode.questions.length > 0)) return UNDIVIDED;
  const told = wholeStory(episode);
  // Where the story has its own place, sentences under the question's heading are the question's.
  const apart = told.filter(({ section }) => section !== question?.section);
  const isHeaded = question?.section.kind === "question" && apart.length > 0;
  const story = isHeaded ? apart : told;
  const start = isHeaded ? question.section.start : question?.start;
  return {
    story: story.length > 0 ? prompt.slice(story[0]?.start, story.at(-1)?.end) : "",
    question: question ? withoutMarker(prompt.slice(start, question.end)) : "",
    choices: question && choicesOf(prompt, episode, question),
  };
}
