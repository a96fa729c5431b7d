import { type Range, slice } from "#lib/text/range.ts";
import { sectionSentences } from "../parts.ts";
import type { Section } from "../section.ts";
import { CONCLUDES, CORRECTS } from "./cues.ts";
import type { Question } from "./question.ts";
import { Force, type Reading } from "./reading.ts";
import { readStatement } from "./statement.ts";

/** A sentence, and what it gives as the answer. */
export type Said = Range & { text: string; reading: Reading | null };

// An answer opens or closes a passage, so the work need not grow with a looping middle.
const OPENING_SENTENCES = 3;
const CLOSING_SENTENCES = 24;
const LONGEST_SENTENCE = 1500;

const BOXED = /\\boxed ?\{((?:[^{}]|\{[^{}]{0,200}\}){1,200})\}/g;
const LATEX = /\\(?:text\w{0,4}|math\w{1,4})|\\(?=[_ "'])/g;
const FULL_WIDTH = /[Ａ-Ｚａ-ｚ０-９]/g;
const ASKS = /[?？]["'”*)]{0,3}$/;

export function readPassage(output: string, sections: Section[], question: Question): Said[] {
  const sentences = sections.flatMap((section) => sectionSentences(output, section));
  const closing = Math.max(OPENING_SENTENCES, sentences.length - CLOSING_SENTENCES);
  return [...sentences.slice(0, OPENING_SENTENCES), ...sentences.slice(closing)].map((sentence) => {
    const end = Math.min(sentence.end, sentence.start + LONGEST_SENTENCE);
    const head = slice(output, { start: sentence.start, end });
    const boxed = [...head.matchAll(BOXED)].map((match) => match[1]).join(" or ");
    const text = plainText(boxed || head);
    const isQuestion = ASKS.test(text) && sentences.length > 1;
    const reading = isQuestion ? null : readStatement(text, question);
    return {
      start: sentence.start,
      end: sentence.end,
      text,
      reading: boxed
        ? { ...(reading ?? { kind: "other" }), force: Force.stated }
        : concluding(reading, text),
    };
  });
}

function plainText(text: string): string {
  const unescaped = text.replace(/\\u([\da-f]{4})/gi, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  return unescaped
    .replace(LATEX, "")
    .replace(FULL_WIDTH, (wide) => wide.normalize("NFKC"))
    .trim();
}

function concluding(reading: Reading | null, text: string): Reading | null {
  const isRaised = reading?.force === Force.neutral && CONCLUDES.test(text);
  return isRaised ? { ...reading, force: Force.fitting } : reading;
}

/** The passage from its last self-correction on, provided that an answer follows that. */
export function afterCorrection(passage: Said[]): Said[] | null {
  const at = passage.findLastIndex((said) => CORRECTS.test(said.text));
  const rest = at === -1 ? [] : passage.slice(at);
  return rest.some((said) => forceOf(said) >= Force.neutral) ? rest : null;
}

export function forceOf(said: Said | undefined): number {
  return said?.reading?.force ?? -1;
}

/** The firmest sentence, and of equals the last. */
export function firmest(passage: Said[]): Said | undefined {
  const force = Math.max(Force.background, ...passage.map(forceOf));
  return passage.findLast((said) => forceOf(said) === force);
}
