import { matchFrom } from "#lib/text/patterns.ts";
import { tokenize } from "#lib/text/tokens.ts";
import { topicOf } from "./cues.ts";
import type { Question } from "./question.ts";
import { Force, type Reading } from "./reading.ts";
import { readStatement } from "./statement.ts";

// Answers that are laid out and not said: ticked options, table rows, and values under a key.

const TICK = String.raw`[✅✓✔☑]|\[[xX✓]\]`;
const CROSS = String.raw`[❌✗✘✖☐]|\[ \]`;
const BEFORE_A_VERDICT = String.raw`(?:[:(–—→]|\s-{1,2}>?)[\s*]{0,4}(?:this is |that is )?`;
const AFTER_A_VERDICT = String.raw`(?=\**(?:$|[.,;:!)]| [-–—(]| because| since| answer))`;
const VERDICT = new RegExp(
  [
    `(?<tick>${TICK})|${CROSS}`,
    `${BEFORE_A_VERDICT}(?:(?<correct>correct|right)|incorrect|wrong|not correct)${AFTER_A_VERDICT}`,
    ` (?<isCorrect>is (?:the )?(?:correct|right))${AFTER_A_VERDICT}`,
  ].join("|"),
  "giu",
);
const MOST_VERDICTS = 16;
const TABLE_ROW = /^\|([^|]{1,60})\|([^|]{1,80})\|$/;

/** Options with a verdict on each: "B. jar - correct", "[x] jar", "A ❌ B ✅". */
export function readVerdict(text: string, question: Question): Reading | null {
  const accepted = new Set<string>();
  let isRejected = false;
  let from = 0;
  for (let count = 0; count < MOST_VERDICTS; count++) {
    const verdict = matchFrom(VERDICT, text, from);
    if (!verdict) break;
    const end = verdict.index + verdict[0].length;
    const option = text.slice(from, verdict.index).trim() || text.slice(end).trim();
    from = end;
    const reading = readStatement(option, question);
    if (reading?.kind !== "named" || reading.force !== Force.bare) continue;
    const { tick, correct, isCorrect } = verdict.groups ?? {};
    if (tick ?? correct ?? isCorrect) accepted.add(reading.candidate);
    else isRejected = true;
  }
  const [candidate] = accepted;
  if (accepted.size > 1) return { kind: "hedged", force: Force.stated };
  if (candidate !== undefined) return { kind: "named", candidate, force: Force.stated };
  return isRejected ? { kind: "negated", force: Force.neutral } : null;
}

export function readTableRow(text: string, question: Question): Reading | null {
  const [, label, value] = TABLE_ROW.exec(text) ?? [];
  if (!label || !value) return null;
  const reading = readStatement(value.trim(), question);
  const fits = fitsQuestion(label, question);
  if (!reading || fits === null) return null;
  return { ...reading, force: fits ? Force.fitting : Force.background };
}

/** A bare value counts for as much as its JSON key has to do with the question. */
export function underKey(reading: Reading | null, key: string, question: Question): Reading | null {
  if (reading?.force !== Force.bare) return reading;
  const fits = fitsQuestion(key.replace(/(?<=[a-z])(?=[A-Z])/g, " "), question);
  return fits === null ? reading : { ...reading, force: fits ? Force.stated : Force.background };
}

/** Null where a label names neither a person nor a topic. */
function fitsQuestion(label: string, question: Question): boolean | null {
  const words = tokenize(label).map(({ word }) => word);
  const topic = topicOf(words);
  const person = words.find((word) => word.length > 1 && question.isPerson(word));
  if (person === undefined) return topic && topic === question.topic;
  return person === question.names[0] && (topic ?? "belief") === question.topic;
}
