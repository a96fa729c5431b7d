// The grader takes a later answer for a correction, and an aside for an aside. As a reward, that
// would pay for naming two.
import type { CheckedRecord } from "#lib/schema/record.ts";
import { findMentions } from "../candidates.ts";
import type { PreparedItem } from "../prepare-item.ts";
import { taggedAnswers } from "./format.ts";

/** "No" as an answer, and not as in "no idea". */
const POLAR_WORD = /\byes\b|\bno\b(?! +(?!or\b)\p{L})/giu;

/** What the answer could have been: of "the box in the hall", only one is a rival. */
function rivalsOf({ analysis: { world, question: asked }, question }: PreparedItem): string[] {
  if (question.options) return question.options;
  if (world && asked?.matter.kind === "contents") {
    const labels = world.events.flatMap((event) => (event.kind === "label" ? event.contents : []));
    return [...new Set([...world.cast.objects, ...labels])];
  }
  const alike = question.candidates.filter(({ isRoom }) => isRoom === question.wantsRoom);
  return alike.map(({ text }) => text);
}

function namesTwo(text: string, item: PreparedItem): boolean {
  const named = item.question.polar
    ? (text.toLowerCase().match(POLAR_WORD) ?? [])
    : findMentions(text, rivalsOf(item)).map(({ candidate }) => candidate);
  return new Set(named).size > 1;
}

export function answerPart(
  record: CheckedRecord,
  reply: string,
  item: PreparedItem,
): number | null {
  if (record.correct === null) return null;
  const answers = taggedAnswers(reply).filter((answer) => answer.trim() !== "");
  const isAlone =
    answers.length < 2 || answers.every((answer) => item.isSame(answer, record.modelAnswer ?? ""));
  return Number(record.correct && isAlone && !answers.some((answer) => namesTwo(answer, item)));
}
