import { tokenize } from "#lib/text/tokens.ts";
import {
  type Answer,
  answerOf,
  ENDS_SENTENCE,
  GIVES_REASON,
  hedgedAcross,
  isAnswerAlone,
  isShort,
  isUnfinished,
} from "./answer.ts";
import { CONCLUDES, PLACEHOLDER, topicOf } from "./cues.ts";
import { afterCorrection, firmest, forceOf, type Said } from "./passage.ts";
import type { Question } from "./question.ts";
import { Force } from "./reading.ts";
import { statedAnswer } from "./statement.ts";

const THOUGHT_ENDING = 2;

/** The conclusion of running text. Thinking is full of guesses, so there only the end counts. */
export function conclusion(
  passage: Said[],
  question: Question,
  hitLimit: boolean,
  isThought: boolean,
): Answer | null {
  const [first, last] = [passage[0], passage.at(-1)];
  if (!first || !last) return null;
  const trailsOff = !ENDS_SENTENCE.test(last.text) && forceOf(last) < Force.fitting;
  const isCutOff = hitLimit || isUnfinished(last) || (trailsOff && passage.length > 2);
  const eligible = passage.filter((said, index) => {
    const force = forceOf(said);
    if (force === Force.stated) return true;
    if ((isThought && index < passage.length - THOUGHT_ENDING) || (isCutOff && isUnfinished(said)))
      return false;
    const isAtEdge = said === first || said === last || isNextToCorrection(passage, index);
    if (force === Force.bare) return isAtEdge || (question.polar !== null && !isCutOff);
    if (isCutOff) return force === Force.fitting && settles(said, question);
    if (force === Force.background) return passage.length === 1 && !isThought;
    return force === Force.fitting || (force === Force.neutral && isAtEdge && !isThought);
  });
  const corrected = afterCorrection(passage)?.filter((said) => eligible.includes(said));
  const best = firmest(corrected ?? []) ?? firmest(eligible);
  if (!best) return null;
  const at = passage.indexOf(best);
  const neighbours = corrected?.length ? [] : passage.slice(Math.max(0, at - 1), at + 2);
  const isAlone = passage.length === 1 && !isThought && !GIVES_REASON.test(best.text);
  return hedgedAcross(neighbours, best) ?? answerOf(best, isAlone || isAnswerAlone(best));
}

function isNextToCorrection(passage: Said[], index: number): boolean {
  return afterCorrection(passage.slice(Math.max(0, index - 1), index + 1)) !== null;
}

/** Whether a sentence concludes about everyone in the question, and not a part of the chain. */
function settles(said: Said, question: Question): boolean {
  const words = new Set(tokenize(said.text).map((token) => token.word));
  const namesAll = question.names.length < 2 || question.names.every((name) => words.has(name));
  return CONCLUDES.test(said.text) && namesAll;
}

/** An answer in running text that is none of the candidates. */
export function unlisted(passage: Said[], question: Question, hitLimit: boolean): Answer | null {
  const last = passage.at(-1);
  const stated = passage.findLast((said) => statedAnswer(said.text));
  const said = stated ?? last;
  if (!said || isUnfinished(said) || PLACEHOLDER.test(statedAnswer(said.text) ?? said.text))
    return null;
  if (stated) return answerOf(stated, isAnswerAlone(stated));
  if (hitLimit) return null;
  const words = tokenize(said.text).map((token) => token.word);
  const isAboutSubject = words.some(
    (word) => word === question.names[0] || /^(?:s?he|they)$/.test(word),
  );
  const fits = topicOf(words) === question.topic && isAboutSubject && ENDS_SENTENCE.test(said.text);
  const isSole = passage.length === 1;
  const isTerse = isSole && isShort(said) && !/^(?:let|first|ok|okay|hmm|i)$/.test(words[0] ?? "");
  return isTerse || (fits && (isSole || CONCLUDES.test(said.text))) ? answerOf(said, isSole) : null;
}
