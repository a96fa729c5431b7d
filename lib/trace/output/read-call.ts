import type { Call } from "#lib/schema/call.ts";
import type { Rule, Span, Step } from "#lib/schema/record.ts";
import { codePointCounter, overlaps, type Range, slice } from "#lib/text/range.ts";
import type { Sentence } from "#lib/text/sentences.ts";
import type { Answer } from "../answer/answer.ts";
import { findAnswer } from "../answer/find-answer.ts";
import type { Question } from "../answer/question.ts";
import { countWords } from "../words.ts";
import { readParts, sectionSentences } from "./parts.ts";
import type { Section } from "./section.ts";
import { readSections } from "./sections.ts";

export type WrittenRule = Span & Pick<Rule, "marker" | "condition" | "consequence">;

export interface CallReading {
  rules: WrittenRule[];
  steps: Omit<Step, "status" | "claims">[];
  answer: Answer | null;
  answerSpan: Span | null;
}

/** Only the call that is given the question is read for an answer. */
export function readCall(call: Call, index: number, question: Question | null): CallReading {
  const { output } = call;
  const sections = readSections(output, call.prefill);
  const answer = question && findAnswer(call, sections, question);
  const { rules, steps } = readParts(output, sections);
  const toCodePoints = codePointCounter(output);
  const spanOf = (range: Range): Span => ({
    text: slice(output, range),
    call: index,
    start: toCodePoints(range.start),
    end: toCodePoints(range.end),
  });
  return {
    // Objects that are spread together take several times the memory, and a loop writes very many.
    rules: rules.map((rule) => {
      const { text, start, end } = spanOf(rule);
      const { marker, condition, consequence } = rule;
      return { text, call: index, start, end, marker, condition, consequence };
    }),
    steps: [...steps, ...explanations(output, sections)]
      .filter((step) => !(answer?.isOnlyAnswer && overlaps(step, answer)))
      .sort((a, b) => a.start - b.start)
      .map((step) => {
        const { text, start, end } = spanOf(step);
        return { text, call: index, start, end, marker: step.marker };
      }),
    answer,
    answerSpan: answer && spanOf(answer),
  };
}

/** An answer section of several sentences holds reasoning as well as the answer. */
function explanations(output: string, sections: Section[]): Sentence[] {
  return sections
    .filter((section) => section.kind === "answer")
    .map((section) => sectionSentences(output, section))
    .filter((sentences) => sentences.length > 1)
    .flat()
    .filter((sentence) => countWords(slice(output, sentence)) > 2);
}
