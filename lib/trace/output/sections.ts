import { matchFrom } from "#lib/text/patterns.ts";
import { slice, trim } from "#lib/text/range.ts";
import { jsonSections } from "./json-sections.ts";
import { type Section, type SectionKind, sectionNamed } from "./section.ts";
import { tagSections } from "./tag-sections.ts";

const EMPHASIS = "[*_]{0,3}";
const NAME = String.raw`[A-Za-z\u4e00-\u9fff][A-Za-z\u4e00-\u9fff _-]{0,30}?`;
const LINE_HEADING = String.raw`^[ \t]{0,8}(?:[-*] |\d{1,3}\. )?(?<opening>(?:#{1,6} ?)?${EMPHASIS})(?<name>${NAME})${EMPHASIS} ?(?:(?<colon>[:：])${EMPHASIS}|$)`;
const INLINE_ANSWER = `(?<=[.!?。] ?)${EMPHASIS}(?<inline>(?:Final )?[Aa]nswer|(?:最终)?答案)${EMPHASIS}[:：]${EMPHASIS}`;
const HEADING = new RegExp(`${LINE_HEADING}|${INLINE_ANSWER}`, "gm");
// An answer runs to the end of its line, or of the next if that leads on or continues a list.
const ANSWER_END = /(?<![:：]\s{0,4})\n(?![ \t]{0,8}(?:[-*] \S{1,30}(?: \S{1,30})?\r?$|or\b))/gim;

/** An output's sections in order: by tags first, then by JSON keys, then by headings. */
export function readSections(output: string, prefill: string | null): Section[] {
  return tagSections(output, prefill)
    .flatMap((section) => subdivide(output, section, jsonSections))
    .flatMap((section) =>
      section.source === "json" ? [section] : subdivide(output, section, headingSections),
    );
}

/** Parts that `cut` leaves as prose stay what the whole was. */
function subdivide(output: string, whole: Section, cut: (text: string) => Section[]): Section[] {
  const offset = trim(output, whole).start;
  const text = slice(output, trim(output, whole));
  if (text === "") return isBlankAnswer(whole) ? [whole] : [];
  return cut(text).flatMap((part) => {
    const range = trim(output, { start: offset + part.start, end: offset + part.end });
    if (range.start === range.end && !isBlankAnswer(part)) return [];
    if (part.source === "none") return [{ ...whole, ...range }];
    const kind = part.kind === "prose" ? whole.kind : part.kind;
    return [{ ...part, ...range, kind, isDraft: whole.kind === "reasoning" }];
  });
}

function isBlankAnswer({ kind, closed, source }: Section): boolean {
  return kind === "answer" && closed && source !== "heading";
}

function headingSections(text: string): Section[] {
  const sections: Section[] = [];
  let kind: SectionKind = "prose";
  let start = 0;
  const endSection = (end: number): void => {
    if (kind === "answer") {
      const answer = trim(text, { start, end });
      const length = matchFrom(ANSWER_END, slice(text, answer), 0)?.index;
      const answerEnd = length === undefined ? end : answer.start + length;
      sections.push({ start, end: answerEnd, kind, source: "heading", closed: true });
      [start, kind] = [answerEnd, "prose"];
    }
    sections.push({
      start,
      end,
      kind,
      source: kind === "prose" ? "none" : "heading",
      closed: true,
    });
  };
  for (const match of text.matchAll(HEADING)) {
    const { name, opening, colon, inline } = match.groups ?? {};
    const named = opening || colon || inline ? sectionNamed(name ?? inline ?? "") : null;
    if (!named) continue;
    endSection(match.index);
    kind = named;
    start = match.index + match[0].length;
  }
  endSection(text.length);
  return sections;
}
