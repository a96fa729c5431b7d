import type { NameTable } from "#lib/story/cast-names.ts";
import type { Range } from "#lib/text/range.ts";
import { readTerms, type Term } from "./terms.ts";

/** A sentence, as the runs of terms that are parsed apart: its asides, and then its main line. */
export interface Sentence extends Range {
  runs: Term[][];
  /** The terms of the brackets that were skipped in it, or just after it. */
  bracketed: Term[];
  isQuestion: boolean;
}

const BRACKETED = /\([^()]{0,300}\)/g;
const ENDS_SENTENCE = /[.!?;:\n。！？；]/;

/** The sentences of a step. Brackets are skipped, unless they only name a place. */
export function readSentences(text: string, names: NameTable): Sentence[] {
  const skipped: { at: number; terms: Term[] }[] = [];
  const unbracketed = text.replace(BRACKETED, (aside, at: number) => {
    const terms = readTerms(aside, names);
    if (terms.length <= 2 && isLastPlace(terms, 0)) return `,${aside.slice(1, -1)} `;
    skipped.push({ at, terms });
    return " ".repeat(aside.length);
  });
  const sentences: Term[][] = [];
  const terms = readTerms(unbracketed, names);
  for (const [at, term] of terms.entries()) {
    const isValue = term.pause === ":" && isLastPlace(terms, at);
    if (at === 0 || (term.pause && ENDS_SENTENCE.test(term.pause) && !isValue)) sentences.push([]);
    sentences.at(-1)?.push(term);
  }
  let bracket = 0;
  return sentences.map((sentence, index) => {
    const start = sentence[0]?.start ?? 0;
    const end = sentence.at(-1)?.end ?? 0;
    const isQuestion = unbracketed.slice(end, end + 2).includes("?");
    const next = sentences[index + 1]?.[0]?.start ?? text.length;
    const first = bracket;
    while ((skipped[bracket]?.at ?? next) < next) bracket++;
    const bracketed =
      first === bracket ? [] : skipped.slice(first, bracket).flatMap(({ terms }) => terms);
    return { start, end, isQuestion, bracketed, runs: liftAsides(sentence) };
  });
}

function isLastPlace(terms: Term[], at: number): boolean {
  const place = terms[at]?.sense.kind === "article" ? at + 1 : at;
  return terms[place]?.sense.kind === "container" && terms[place + 1]?.pause !== "";
}

const RESUMES = new Set(["verb", "modal", "auxiliary", "mark", "filler", "hedge"]);
const LONGEST_ASIDE = 30;

/** "Ann, who left early, thinks..." becomes "Ann left early" and "Ann thinks...". */
function liftAsides(terms: Term[]): Term[][] {
  if (!terms.some(({ pause }) => pause === ",")) return [terms];
  const asides: Term[][] = [];
  const main: Term[] = [];
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] as Term;
    main.push(term);
    const end = term.sense.kind === "people" ? asideEnd(terms, at) : null;
    if (end === null) continue;
    const aside = terms.slice(at + 1, end).filter(({ word }, index) => index > 0 || word !== "who");
    asides.push([term, ...aside].map((part, index) => (index < 2 ? { ...part, pause: "" } : part)));
    main.push({ ...(terms[end] as Term), pause: "" });
    at = end;
  }
  return [...asides, main];
}

function asideEnd(terms: Term[], person: number): number | null {
  const opener = terms[person + 1];
  if (opener?.pause !== "," || opener.sense.kind === "people") return null;
  const before = terms[person - 1]?.sense;
  const isObject =
    before?.kind === "preposition" || (before?.kind === "verb" && before.verb !== "think");
  if (isObject && !terms[person]?.pause) return null;
  for (let at = person + 2; at < Math.min(terms.length, person + LONGEST_ASIDE); at++) {
    const term = terms[at] as Term;
    if (term.pause === ",") return RESUMES.has(term.sense.kind) && term.word !== "then" ? at : null;
  }
  return null;
}
