import type { ConventionName } from "#lib/schema/convention.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { conversationTurns } from "#lib/text/turns.ts";
import { checkRules } from "./check-rules.ts";
import { grade } from "./grading.ts";
import { hybridFields, readHybrid } from "./hybrid.ts";
import { readCall } from "./output/read-call.ts";
import { prepareItem } from "./prepare-item.ts";
import { judgeTrace } from "./verdict/judge-trace.ts";

/** Raise it whenever the same row would get a different record. */
export const CHECKER_VERSION = 9;

/**
 * Reads, grades and checks one row. The page, the API, the CLI and the export all come through
 * here. Without a convention, the story's wording chooses one.
 */
export function checkRow(row: Row, convention: ConventionName | null = null): CheckedRecord {
  const { story, choices, calls, strategy } = row;
  const item = prepareItem(row, convention);
  const { analysis, question } = item;

  const hybrid = readHybrid(row, item, convention);
  const readings = (hybrid ? [] : calls).map((call, index) =>
    readCall(call, index, index === calls.length - 1 ? question : null),
  );
  const last = readings.at(-1);
  const { answer } = hybrid ?? last ?? {};
  const modelAnswer = answer?.text ?? null;
  const grading = grade(item, answer);

  const rules = readings.flatMap((reading) => reading.rules);
  const steps = readings.flatMap((reading) => reading.steps);
  const matchesDerived = grading.correctByDerived;
  const isDisputed = row.events?.origin === "model" && grading.goldContradicted === true;
  const written = { steps, rules, calls, strategy, modelAnswer };
  const judgement = last && judgeTrace({ ...written, analysis, matchesDerived, isDisputed });
  const isParsed = analysis.world !== null || conversationTurns(story) !== null;
  const hasShortcuts = Object.values(analysis.shortcuts).some((answer) => answer !== null);

  return {
    story,
    question: row.question,
    answer: row.answer,
    choices,
    output: calls.at(-1)?.output ?? null,
    model: row.model,
    strategy,
    sourceId: row.sourceId,
    metadata: row.metadata,
    derivedAnswer: analysis.answer,
    abstention: analysis.abstention,
    eventsFrom: row.events?.origin ?? (isParsed ? "parsed" : null),
    events: row.events ?? null,
    order: analysis.order,
    convention: analysis.world?.convention ?? null,
    checkerVersion: CHECKER_VERSION,
    shortcuts: hasShortcuts ? analysis.shortcuts : null,
    modelAnswer,
    answeredBy: "model",
    posterior: null,
    answerSpan: last?.answerSpan ?? null,
    ...grading,
    rules: checkRules(rules, item, modelAnswer),
    steps: steps.map(({ text, call, start, end, marker }, index) => ({
      text,
      call,
      start,
      end,
      marker,
      status: judgement?.steps[index]?.status ?? "unchecked",
      claims: judgement?.steps[index]?.claims ?? [],
    })),
    firstError: judgement?.firstError ?? null,
    verdict: judgement?.verdict ?? null,
    verdictReason: judgement?.reason ?? null,
    ...(hybrid && hybridFields(hybrid, analysis.order)),
  };
}
