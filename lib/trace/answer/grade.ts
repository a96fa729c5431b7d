import { letterPosition } from "#lib/text/options.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import { LONE_LETTER, mentionFinder } from "../candidates.ts";
import type { Answer } from "./answer.ts";
import type { Question } from "./question.ts";
import { isNounPhrase } from "./references.ts";
import { readStatement } from "./statement.ts";

const POSITION = /^\d{1,2}$/;
const LETTER_ANSWER = /^\(?[A-Z](?:$|[.):,]| or )/;

/** False where gold points at an option that the row does not identify, so any grade is a guess. */
export function isGradable(answer: Answer | null, gold: string, question: Question): boolean {
  const { options, candidates } = question;
  const key = phraseKey(gold);
  if (options)
    return !POSITION.test(key) || candidates.some((one) => one.key.split(" ").includes(key));
  return !LONE_LETTER.test(gold.trim()) || LETTER_ANSWER.test(answer?.text ?? "");
}

/** Whether an answer, already read, is the gold one. */
export function isGold(answer: Answer, gold: string, question: Question): boolean {
  if (question.readList) return question.readList(answer.text) === question.readList(gold);
  if (answer.kind === "named") return goldCandidates(gold.trim(), question).includes(answer.text);
  // Some data sets give a gold answer that is not among the options.
  const key = phraseKey(gold);
  return phraseKey(answer.text) === key && question.candidates.every((one) => one.key !== key);
}

/** Gold is read as an answer is, since it too may be a letter, a label or a sentence. */
export function goldCandidates(gold: string, question: Question): string[] {
  if (question.options?.includes(gold)) return [gold];
  const letter = LONE_LETTER.exec(gold)?.[1];
  if (letter) return [question.options?.[letterPosition(letter)] ?? letter];
  const label = /^\(?([A-Z])[.):] /.exec(gold)?.[1];
  const readings = [
    readStatement(gold, question),
    readStatement(gold, withoutSentence(gold, question)),
  ];
  const named = readings.flatMap((reading) => (reading?.kind === "named" ? reading.candidate : []));
  return label && !question.options ? [...named, label] : named;
}

/** Gold such as "She will look in the basket" also stands for the place that it names. */
function withoutSentence(gold: string, question: Question): Question {
  const own = question.candidates.find((candidate) => candidate.text === gold);
  if (!own || isNounPhrase(own) || question.tokens[0]?.word !== "where") return question;
  const candidates = question.candidates.filter((candidate) => candidate !== own);
  return {
    ...question,
    candidates,
    findMentions: mentionFinder(candidates.map(({ text }) => text)),
  };
}
