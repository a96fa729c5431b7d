import { type Range, slice } from "#lib/text/range.ts";
import { splitLines, splitSentences } from "#lib/text/sentences.ts";
import { isInstruction, isQuestion } from "./instructions.ts";
import { type Section, sectionsOf } from "./sections.ts";

/** `other` is an instruction, an option or a dividing line. */
type Role = "story" | "question" | "answer" | "other";

/** A sentence of a prompt. Its range takes in a list marker before it. */
export interface Piece extends Range {
  text: string;
  role: Role;
  section: Section;
}

export const OPTION_LINE = /^(?:[(（]?[A-Za-z][.):）．]|[-*•] )/;
const BLANK_LINE = /\n[ \t\r]*\n/;
const FENCE = /^(?:```\w*|"""|'''|-{3,}|={3,}|\*{3,})$/;
const SPOKEN =
  /^\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)?: |\b(?:asks|asked|says|said|wonders|wondered)[,:] /u;
const BARE_ANSWER = /^[^.!?:]{1,60}$/;
/** ToMi ends its asides with no full stop, so its question may seem to be their end. */
const LEADS_INTO_QUESTION = /^[^"“]{0,300}?[\p{Ll}:] (?=(?:Where|What|Which|Who) )/u;
const NAMES_ITS_SOURCE = /^(?:Based on|According to|Given|In) (?:the|this) [a-z ]{4,30}, /;

/** Where a sentence that ends in a question has something else before it, the two are parted. */
function parted(prompt: string, sentence: Range, markerStart: number): Range[] {
  const text = slice(prompt, sentence);
  const lead = isQuestion(text) && (LEADS_INTO_QUESTION.exec(text) ?? NAMES_ITS_SOURCE.exec(text));
  const whole = { start: markerStart, end: sentence.end };
  if (!lead || SPOKEN.test(text)) return [whole];
  const middle = sentence.start + lead[0].length;
  return [
    { ...whole, end: middle - 1 },
    { ...whole, start: middle },
  ];
}

/** A worked example's answer ends at a blank line, and what follows it is the next story. */
function answerEnd(prompt: string, section: Section): number {
  const text = slice(prompt, section);
  const gap = BLANK_LINE.exec(text) ?? /\n/.exec(text);
  return gap ? section.start + gap.index : section.end;
}

export function withoutMarker(text: string): string {
  return text.replace(/^(?:\d{1,4}[.)]?|[-*•]) +(?=\p{Lu})/u, "");
}

function roleOf(text: string, line: string, previous: Piece | undefined, section: Section): Role {
  const sentence = withoutMarker(text);
  if (isQuestion(sentence))
    return SPOKEN.test(line) && section.kind !== "question" ? "story" : "question";
  if (FENCE.test(text) || isInstruction(sentence)) return "other";
  if (section.kind === "choices" || section.kind === "aside") return "other";
  const followsQuestion = previous?.role === "question" && previous.section === section;
  const isOption = OPTION_LINE.test(line) || /^[([]|^\d[.)] [^.]*$/.test(text);
  if (isOption && previous?.section === section && previous.role !== "story") return "other";
  return followsQuestion && BARE_ANSWER.test(text) ? "answer" : "story";
}

/** A prompt's sentences in order, each with what it seems to do. */
export function piecesOf(prompt: string): Piece[] {
  const pieces: Piece[] = [];
  for (const section of sectionsOf(prompt)) {
    const answeredUntil = section.kind === "answer" ? answerEnd(prompt, section) : 0;
    for (const line of splitLines(prompt, section, false)) {
      const ranges = splitSentences(prompt, line).flatMap((sentence, index) =>
        parted(prompt, sentence, index === 0 ? line.start : sentence.start),
      );
      const lineStart = slice(prompt, line).slice(0, 300);
      for (const range of ranges.filter(({ start, end }) => start < end)) {
        const text = slice(prompt, range);
        const role = roleOf(text, lineStart, pieces.at(-1), section);
        const isAnswer = range.end <= answeredUntil && role !== "other";
        pieces.push({ ...range, text, section, role: isAnswer ? "answer" : role });
      }
    }
  }
  return pieces;
}
