import { type Range, slice, trim } from "#lib/text/range.ts";
import { type Sentence, splitLines, splitSentences } from "#lib/text/sentences.ts";
import { countWords } from "../words.ts";
import { isPlainlyRule, opensWithIf, type RuleHalves, ruleHalves } from "./rule-form.ts";
import type { Section } from "./section.ts";

type RulePart = Sentence & RuleHalves;
export type Parts = { rules: RulePart[]; steps: Sentence[] };

/** A list item, or a line that is not one. */
type Entry = Sentence & { sentences: Sentence[] };

const HAS_CONTENT = /[\p{L}\p{N}\p{Extended_Pictographic}]/u;
const BARE_NUMBER = /^\(?\d{1,5}[.)]$/;
const FENCE = /^`{3}\w{0,12}$/;
const STYLED_HEADING = /^(?:#{1,6} .{0,80}[^.!?。]|\*\*[^*]{0,80}[^*.!?。]\*\*:?)$/;
const ENDS_IN_COLON = /[:：]\*{0,2}$/;
const LONGEST_BARE_HEADING = 3;
const JSON_DEBRIS = /(?<=[.!?])(?:",|"\s?})$/;
const RULE_GOES_ON = /^\*{0,2}(?:then\b|THEN\b|Then\b|AND\b|OR\b|那么)/;

/** A section's sentences in order, for reading its answer. */
export function sectionSentences(output: string, section: Section): Sentence[] {
  return entries(output, section).flatMap((entry) => entry.sentences);
}

/** The rules and steps in every section that is not an answer. */
export function readParts(output: string, sections: Section[]): Parts {
  const parts: Parts = { rules: [], steps: [] };
  for (const section of sections) {
    if (section.halves) {
      parts.rules.push({ start: section.start, end: section.end, marker: null, ...section.halves });
    } else if (section.kind !== "answer") {
      addParts(output, section, parts);
    }
  }
  return parts;
}

function addParts(output: string, section: Section, { rules, steps }: Parts): void {
  const rulesBefore = rules.length;
  let inRules = section.kind === "rules";
  for (const entry of entries(output, section)) {
    const text = slice(output, entry);
    const isLeadIn = ENDS_IN_COLON.test(text) && !opensWithIf(text);
    const isPlain = isPlainlyRule(text, entry.marker, entry.sentences.length);
    // Nothing closes the rules under a heading, so they end where the list does.
    if (section.source === "heading" && rules.length > rulesBefore) {
      inRules &&= entry.marker !== null || isPlain || opensWithIf(text);
    }
    if (inRules && isLeadIn) continue;
    if (isHeading(text, entry.marker)) continue;
    if (inRules || isPlain) {
      for (const rule of separateRules(output, entry)) {
        const { condition, consequence } = ruleHalves(slice(output, rule));
        rules.push({
          start: rule.start,
          end: rule.end,
          marker: rule.marker,
          condition,
          consequence,
        });
      }
    } else if (entry.marker !== null) {
      steps.push({ start: entry.start, end: entry.end, marker: entry.marker });
    } else {
      for (const sentence of entry.sentences) steps.push(sentence);
    }
  }
}

/** A numbered heading stays, since the numbering would otherwise be lost. */
function isHeading(text: string, marker: string | null): boolean {
  if (marker !== null && /\d/.test(marker)) return false;
  if (STYLED_HEADING.test(text)) return marker === null || ENDS_IN_COLON.test(text);
  return ENDS_IN_COLON.test(text) && countWords(text) <= LONGEST_BARE_HEADING;
}

/** Rules that share a line part where a sentence starts with "If". */
function separateRules(output: string, entry: Entry): Sentence[] {
  const rules: Sentence[] = [];
  let isConditional = false;
  for (const sentence of entry.sentences) {
    const previous = rules.at(-1);
    const opens = opensWithIf(slice(output, sentence));
    if (previous && !(opens && isConditional)) previous.end = sentence.end;
    else rules.push({ ...sentence });
    isConditional ||= opens;
  }
  return rules;
}

function entries(output: string, section: Section): Entry[] {
  const found: Entry[] = [];
  let waitingMarker: string | null = null;
  for (const line of splitLines(output, section, section.source === "json")) {
    if (FENCE.test(slice(output, line))) continue;
    let entry: Entry | undefined;
    for (const written of splitSentences(output, withoutDebris(output, line))) {
      // "3." with nothing else in its section is a number, and not the start of a list.
      const isBareNumber =
        line.start === section.start &&
        line.end === section.end &&
        BARE_NUMBER.test(slice(output, line));
      const sentence: Sentence = isBareNumber
        ? { start: line.start, end: line.end, marker: null }
        : { start: written.start, end: written.end, marker: written.marker ?? waitingMarker };
      waitingMarker = sentence.start === sentence.end ? sentence.marker : null;
      if (!HAS_CONTENT.test(slice(output, sentence))) continue;
      if (entry && sentence.marker === null) {
        entry.sentences.push(sentence);
        entry.end = sentence.end;
      } else if (!continueRule(output, found.at(-1), sentence)) {
        const { start, end, marker } = sentence;
        entry = { start, end, marker, sentences: [sentence] };
        found.push(entry);
      }
    }
  }
  return found;
}

/** Joins a "THEN ..." line to the unfinished "IF ..." line above it. */
function continueRule(output: string, previous: Entry | undefined, sentence: Sentence): boolean {
  const last = previous?.sentences.at(-1);
  if (!previous || !last || !RULE_GOES_ON.test(slice(output, sentence))) return false;
  if (/[.。]/.test(output.charAt(last.end - 1)) || !opensWithIf(slice(output, last))) return false;
  last.end = sentence.end;
  previous.end = sentence.end;
  return true;
}

/** Prose that interrupts broken JSON often ends with the close of a string that never opened. */
function withoutDebris(output: string, line: Range): Range {
  const debris = JSON_DEBRIS.exec(output.slice(Math.max(line.start, line.end - 4), line.end));
  return trim(output, { start: line.start, end: line.end - (debris?.[0].length ?? 0) });
}
