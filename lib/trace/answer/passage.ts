import { type Range, slice } from "#lib/text/range.ts";
import { sectionSentences } from "../output/parts.ts";
import type { Section } from "../output/section.ts";
import { CONCLUDES, CORRECTS } from "./cues.ts";
import type { Question } from "./question.ts";
import { Force, type Reading } from "./reading.ts";
import { readStatement } from "./statement.ts";
import { readTableRow, readVerdict, underKey } from "./tabulated.ts";

/** A sentence, and what it gives as the answer. */
export type Said = Range & { text: string; reading: Reading | null };

// An answer opens or closes a passage, so the work need not grow with a looping middle.
const OPENING_SENTENCES = 3;
const CLOSING_SENTENCES = 24;
const LONGEST_SENTENCE = 1500;

const BOXED = /\\boxed ?\{((?:[^{}]|\{[^{}]{0,200}\}){1,200})\}/g;
const LATEX = /\\(?:text\w{0,4}|math\w{1,4})|\\(?=[_ "'])/g;
const STRUCK_OUT = /~~[^~]{1,300}~~|<(del|strike)>[^<]{1,300}<\/\1>/g;
const FULL_WIDTH = /[Ａ-Ｚａ-ｚ０-９]/g;
const LONE_VERDICT = /^\W{0,3}(?:correct|incorrect|wrong)\W{0,4}$/i;
const POINTS_BACK = /(?:will|would|['’]ll) (?:still )?(?:look|search|check|go|return) there\b/;
const ASKS = /[?？]["'”*)]{0,3}$/;

export function readPassage(output: string, sections: Section[], question: Question): Said[] {
  const sentences = sections.flatMap((section) =>
    sectionSentences(output, section).map(({ start, end }) => ({ start, end, key: section.key })),
  );
  const closing = Math.max(OPENING_SENTENCES, sentences.length - CLOSING_SENTENCES);
  const kept = [...sentences.slice(0, OPENING_SENTENCES), ...sentences.slice(closing)];
  const passage: Said[] = [];
  const accepted: Said[] = [];
  for (const { start, end, key } of kept) {
    const head = slice(output, { start, end: Math.min(end, start + LONGEST_SENTENCE) });
    const boxed = head.includes("\\boxed") ? boxedText(head) : "";
    const text = plainText(boxed || head);
    const previous = passage.at(-1);
    const judged =
      previous && LONE_VERDICT.test(text) && readVerdict(`${previous.text}: ${text}`, question);
    const verdict = judged || readVerdict(text, question);
    if (judged) passage.pop();
    const isQuestion = ASKS.test(text) && sentences.length > 1;
    let reading = verdict ?? (isQuestion ? null : readSentence(text, previous, question));
    if (key) reading = underKey(reading, key, question);
    if (boxed) reading = { ...(reading ?? { kind: "other" }), force: Force.stated };
    const said = judged ? { ...previous, reading } : { start, end, text, reading };
    passage.push(said);
    if (verdict?.kind === "named") accepted.push(said);
  }
  // Ticking two options is a hedge.
  if (new Set(accepted.map(candidateOf)).size > 1) {
    for (const said of accepted) said.reading = { kind: "hedged", force: Force.stated };
  }
  return passage;
}

function boxedText(text: string): string {
  return [...text.matchAll(BOXED)].map((match) => match[1]).join(" or ");
}

function readSentence(
  text: string,
  previous: Said | undefined,
  question: Question,
): Reading | null {
  const reading = readTableRow(text, question) ?? concluding(readStatement(text, question), text);
  if (reading || !previous || question.topic !== "belief" || !POINTS_BACK.test(text))
    return reading;
  // "So she will look there" answers with the place of the sentence before.
  const place = readStatement(`${previous.text} ${text}`, question);
  return place?.kind === "named" ? { ...place, force: Force.fitting } : null;
}

export function candidateOf({ reading }: Said): string | null {
  return reading?.kind === "named" ? reading.candidate : null;
}

function plainText(text: string): string {
  const unescaped = text.replace(/\\u([\da-f]{4})/gi, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  return unescaped
    .replace(STRUCK_OUT, "")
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
