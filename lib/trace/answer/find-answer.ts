import type { Call } from "#lib/schema/call.ts";
import type { Section } from "../output/section.ts";
import {
  type Answer,
  answerOf,
  hedgedAcross,
  isAnswerAlone,
  isShort,
  isUnfinished,
} from "./answer.ts";
import { conclusion, unlisted } from "./conclusion.ts";
import { PLACEHOLDER } from "./cues.ts";
import { findList } from "./list-answer.ts";
import { afterCorrection, firmest, forceOf, readPassage, type Said } from "./passage.ts";
import type { Question } from "./question.ts";
import { Force } from "./reading.ts";
import { findTurns, sectionsBefore, type Turn } from "./run-on.ts";

const MOST_ANSWER_SECTIONS = 8;

/** The answer that an output commits to, read without knowing which candidate is right. */
export function findAnswer(call: Call, sections: Section[], question: Question): Answer | null {
  if (question.readList) return findList(call.output, sections, question.readList);
  for (const turn of findTurns(call.output, sections, question)) {
    const before = sectionsBefore(sections, turn.start);
    const answer = answerIn({ ...call, finishReason: "stop" }, before, question);
    const isMarked = before.some(({ kind }) => kind === "answer");
    if (answer && (isMarked || isSettled(call.output, answer, turn, question))) return answer;
    // Questions that come before any answer are the model's way of reasoning.
    if (turn.kind !== "speaker") break;
  }
  return answerIn(call, sections, question);
}

function isSettled(output: string, answer: Answer, turn: Turn, question: Question): boolean {
  if (answer.kind !== "named" || (turn.kind === "bare" && !answer.isOnlyAnswer)) return false;
  const sentence = { ...answer, kind: "prose", source: "none", closed: true } as const;
  return forceOf(firmest(readPassage(output, [sentence], question))) >= Force.fitting;
}

function answerIn(call: Call, sections: Section[], question: Question): Answer | null {
  const read = (chosen: Section[]): Said[] => readPassage(call.output, chosen, question);
  const isCutOff = call.finishReason === "length";
  const marked = sections.filter(({ kind }) => kind === "answer");
  const unmarked = sections.filter(({ kind }) => kind === "prose" || kind === "reasoning");
  const isThought = ({ kind, source }: Section): boolean =>
    kind === "reasoning" && source !== "heading";

  const fromMarked = (isDraft: boolean): Answer | null => {
    const chosen = marked.filter((section) => Boolean(section.isDraft) === isDraft);
    for (const section of chosen.slice(-MOST_ANSWER_SECTIONS).reverse()) {
      const answer = markedAnswer(read([section]), section.closed || chosen.length === 1);
      if (!answer) continue;
      const later = read(unmarked.filter(({ start }) => start >= section.end));
      return secondThought(later, section) ?? answer;
    }
    return null;
  };
  const fromThoughts = (): Answer | null => {
    const passage = read(unmarked.filter(isThought));
    // An answer section that was left empty is no invitation to guess from the reasoning.
    return marked.length > 0 ? null : conclusion(passage, question, isCutOff, true);
  };
  const fromProse = (): Answer | null => {
    const passage = read(unmarked.filter((section) => !isThought(section)));
    return conclusion(passage, question, isCutOff, false) ?? unlisted(passage, question, isCutOff);
  };
  const answer = fromMarked(false) ?? fromProse() ?? fromMarked(true) ?? fromThoughts();
  return answer?.kind === "refusal" ? null : answer;
}

function markedAnswer(whole: Said[], takesAnything: boolean): Answer | null {
  const passage = afterCorrection(whole) ?? whole;
  const [first] = passage;
  const best = firmest(passage);
  if (!first) return null;
  if (!best || (forceOf(best) === Force.background && best !== first && isShort(first))) {
    const isEmpty = PLACEHOLDER.test(first.text) || isUnfinished(first);
    return takesAnything && !isEmpty ? answerOf(first, true) : null;
  }
  return hedgedAcross(passage, best) ?? answerOf(best, true);
}

function secondThought(later: Said[], section: Section): Answer | null {
  const restated = later.findLast((said) => forceOf(said) === Force.stated);
  const best =
    firmest(afterCorrection(later) ?? []) ?? (section.source === "heading" ? restated : null);
  return best ? answerOf(best, isAnswerAlone(best)) : null;
}
