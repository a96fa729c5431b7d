import type { Call } from "#lib/schema/call.ts";
import type { CheckedRecord, Outcome, Rule, Span, Step } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { codePointCounter, overlaps, type Range, slice } from "#lib/text/range.ts";
import type { Sentence } from "#lib/text/sentences.ts";
import type { Answer } from "./answer/answer.ts";
import { findAnswer } from "./answer/find-answer.ts";
import { isGold, isGradable } from "./answer/grade.ts";
import { type Question, readQuestion } from "./answer/question.ts";
import { readParts, sectionSentences } from "./parts.ts";
import type { Section } from "./section.ts";
import { readSections } from "./sections.ts";
import { countWords } from "./words.ts";

/** Raise it whenever the same row would get a different record. */
export const CHECKER_VERSION = 1;

type CallReading = { rules: Rule[]; steps: Step[]; answer: Answer | null; answerSpan: Span | null };

/** Reads and grades one row. The page, the API, the CLI and the export all come through here. */
export function checkRow(row: Row): CheckedRecord {
  const question = row.calls.length > 0 ? readQuestion(row) : null;
  const readings = row.calls.map((call, index) =>
    readCall(call, index, index === row.calls.length - 1 ? question : null),
  );
  const last = readings.at(-1);
  const outcome = last && question ? outcomeOf(last.answer, row.answer, question) : null;
  const isGraded = outcome !== null && outcome !== "ungraded";
  return {
    story: row.story,
    question: row.question,
    answer: row.answer,
    choices: row.choices,
    output: row.calls.at(-1)?.output ?? null,
    model: row.model,
    strategy: row.strategy,
    sourceId: row.sourceId,
    metadata: row.metadata,
    derivedAnswer: null,
    order: null,
    convention: null,
    checkerVersion: CHECKER_VERSION,
    shortcuts: null,
    modelAnswer: last?.answer?.text ?? null,
    answerSpan: last?.answerSpan ?? null,
    outcome,
    correct: isGraded ? outcome === "right" : null,
    gradedAgainst: isGraded ? "gold" : null,
    rules: readings.flatMap((reading) => reading.rules),
    steps: readings.flatMap((reading) => reading.steps),
    verdict: null,
  };
}

function outcomeOf(answer: Answer | null, gold: string | null, question: Question): Outcome {
  if (!gold?.trim() || !isGradable(answer, gold, question)) return "ungraded";
  if (!answer) return "no-answer";
  return isGold(answer, gold, question) ? "right" : "wrong";
}

/** Only the call that is given the question is read for an answer. */
function readCall(call: Call, index: number, question: Question | null): CallReading {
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
    rules: rules.map(({ marker, condition, consequence, ...range }) => ({
      ...spanOf(range),
      marker,
      condition,
      consequence,
      status: null,
    })),
    steps: [...steps, ...explanations(output, sections)]
      .filter((step) => !(answer?.isOnlyAnswer && overlaps(step, answer)))
      .sort((a, b) => a.start - b.start)
      .map((step) => ({ ...spanOf(step), marker: step.marker, status: null })),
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
