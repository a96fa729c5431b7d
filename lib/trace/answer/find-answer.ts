import type { Call } from "#lib/schema/call.ts";
import { FUNCTION_WORDS } from "../lexicon.ts";
import type { Range } from "../range.ts";
import type { Section } from "../section.ts";
import { tokenize } from "../tokens.ts";
import { countWords } from "../words.ts";
import { CONCLUDES, PLACEHOLDER, topicOf } from "./cues.ts";
import { afterCorrection, firmest, forceOf, readPassage, type Said } from "./passage.ts";
import type { Question } from "./question.ts";
import { Force, type Reading } from "./reading.ts";
import { statedAnswer } from "./statement.ts";

export type Answer = Range & {
  kind: Reading["kind"];
  /** The candidate's own spelling, or else what was said. */
  text: string;
  /** False where the sentence is reasoning too, and so stays a step. */
  isOnlyAnswer: boolean;
};

const MOST_ANSWER_SECTIONS = 8;
const LONGEST_SHOWN = 200;
const SHORT_ANSWER_WORDS = 6;
const ENDS_SENTENCE = /[.!。！]\W{0,4}$/;
const OFFERS_ANOTHER =
  /^\W{0,4}(?:or|maybe|perhaps|possibly|alternatively)\b|\b(?:could|might|may) also\b/i;
const GIVES_REASON = /\b(?:because|since|as|although|so|where|after|before|but)\b|因为|所以/i;
const WRAPPING = /^[\s"'“*`{[$]{1,8}|[\s"'”*`}\]$.。,]{1,8}$/g;

/** The answer that an output commits to, read without knowing which candidate is right. */
export function findAnswer(call: Call, sections: Section[], question: Question): Answer | null {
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
    return marked.length > 0 ? null : conclusion(passage, question, isCutOff, passage.slice(-2));
  };
  const fromProse = (): Answer | null => {
    const passage = read(unmarked.filter((section) => !isThought(section)));
    return (
      conclusion(passage, question, isCutOff, passage) ?? unlisted(passage, question, isCutOff)
    );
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

/** Several bare answers in a row, or "Or maybe ..." after one, hedge as a single sentence would. */
function hedgedAcross(passage: Said[], best: Said): Answer | null {
  const rivals = passage.filter((said) => {
    if (!said.reading || candidateOf(said) === candidateOf(best)) return false;
    const isListed = forceOf(said) === Force.bare && forceOf(best) === Force.bare;
    return (
      (isListed && said.reading.kind !== "negated") ||
      (said.start > best.start && OFFERS_ANOTHER.test(said.text))
    );
  });
  if (rivals.length === 0) return null;
  const all = passage.filter((said) => said === best || rivals.includes(said));
  return {
    start: all[0]?.start ?? best.start,
    end: all.at(-1)?.end ?? best.end,
    kind: "hedged",
    text: shown(all.map((said) => said.text).join(" ")),
    isOnlyAnswer: all.every((said) => forceOf(said) === Force.bare),
  };
}

function secondThought(later: Said[], section: Section): Answer | null {
  const restated = later.findLast((said) => forceOf(said) === Force.stated);
  const best =
    firmest(afterCorrection(later) ?? []) ?? (section.source === "heading" ? restated : null);
  return best ? answerOf(best, isAnswerAlone(best)) : null;
}

/** The conclusion of running text. Unless it is stated as the answer, it must be among `closing`. */
function conclusion(
  passage: Said[],
  question: Question,
  hitLimit: boolean,
  closing: Said[],
): Answer | null {
  const [first, last] = [passage[0], passage.at(-1)];
  if (!first || !last) return null;
  const trailsOff = !ENDS_SENTENCE.test(last.text) && forceOf(last) < Force.fitting;
  const isCutOff = hitLimit || isUnfinished(last) || (trailsOff && passage.length > 2);
  const eligible = passage.filter((said, index) => {
    const force = forceOf(said);
    if (force === Force.stated) return true;
    if (!closing.includes(said) || (isCutOff && isUnfinished(said))) return false;
    const isAtEdge = said === first || said === last || isNextToCorrection(passage, index);
    if (force === Force.bare) return isAtEdge || (question.polar !== null && !isCutOff);
    if (isCutOff) return force === Force.fitting && settles(said, question);
    if (force === Force.background) return passage.length === 1 && closing === passage;
    return force === Force.fitting || (force === Force.neutral && isAtEdge && closing === passage);
  });
  const corrected = afterCorrection(passage)?.filter((said) => eligible.includes(said));
  const best = firmest(corrected ?? []) ?? firmest(eligible);
  if (!best) return null;
  const at = passage.indexOf(best);
  const neighbours = corrected?.length ? [] : passage.slice(Math.max(0, at - 1), at + 2);
  const isAlone = passage.length === 1 && closing === passage && !GIVES_REASON.test(best.text);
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
function unlisted(passage: Said[], question: Question, hitLimit: boolean): Answer | null {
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

function isUnfinished(said: Said): boolean {
  if (ENDS_SENTENCE.test(said.text) || forceOf(said) >= Force.bare) return false;
  const lastWord = tokenize(said.text.slice(-30)).at(-1)?.word ?? "";
  return (
    /[:,]$/.test(said.text) ||
    (!said.reading && FUNCTION_WORDS.has(lastWord) && countWords(said.text) > 1)
  );
}

function isShort(said: Said): boolean {
  return countWords(said.text) <= SHORT_ANSWER_WORDS;
}

function isAnswerAlone(said: Said): boolean {
  const isBrief = countWords(said.text) <= 2 * SHORT_ANSWER_WORDS;
  const rest = said.text.replace(/^so\b/i, "");
  return forceOf(said) === Force.bare
    ? isShort(said)
    : (forceOf(said) === Force.stated || statedAnswer(said.text) !== null) &&
        isBrief &&
        !GIVES_REASON.test(rest);
}

function candidateOf({ reading }: Said): string | null {
  return reading?.kind === "named" ? reading.candidate : null;
}

function answerOf(said: Said, isOnlyAnswer: boolean): Answer {
  return {
    start: said.start,
    end: said.end,
    kind: said.reading?.kind ?? "other",
    text: candidateOf(said) ?? shown(statedAnswer(said.text) || said.text),
    isOnlyAnswer,
  };
}

function shown(text: string): string {
  const characters = [...text.replace(WRAPPING, "")];
  const isLong = characters.length > LONGEST_SHOWN;
  return characters.slice(0, LONGEST_SHOWN).join("") + (isLong ? "…" : "");
}
