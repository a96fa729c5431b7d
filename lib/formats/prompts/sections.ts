import { type Range, trim } from "#lib/text/range.ts";

type SectionKind = "plain" | "story" | "question" | "choices" | "answer" | "aside";

export interface Section extends Range {
  kind: SectionKind;
}

const HEADINGS: Record<Exclude<SectionKind, "plain">, string> = {
  story:
    "story context passage narrative scenario situation conversation dialogue text events input 故事",
  question: "question query problem q 问题",
  choices: "choices options candidates 选项",
  answer: "answer solution output response reasoning explanation 答案",
  aside: "note notes instruction instructions hint task format example assumptions rules",
};
const KINDS = new Map(
  Object.entries(HEADINGS).flatMap(([kind, words]) =>
    words.split(" ").map((word) => [word, kind as SectionKind] as const),
  ),
);

const QUALIFIER =
  "(?:(?:the|your|final|possible|candidate|answer|output|response|test|new|actual|example) )?";
const WORD = `${QUALIFIER}(${[...KINDS.keys()].join("|")})(?: #?\\d{1,3})?`;
const LINE_START = String.raw`(?<=^|\n)[ \t]{0,8}`;
const LINE_END = String.raw`(?=[ \t]{0,8}(?:\r?\n|$))`;
const BOLD = String.raw`(?:\*\*)?`;
const HEADING = new RegExp(
  [
    `(?:${LINE_START}(?:#{1,6} )?|(?<=[.?!。？"”] {1,2}))${BOLD}${WORD}${BOLD} ?[:：]${BOLD}`,
    String.raw`${LINE_START}(?:#{1,6} |\*\*|\[|={2,5} ?)${WORD}(?:\*\*|\]| ?={2,5})?${LINE_END}`,
    `(?:${LINE_START}|(?<=>\\s?))<${WORD}>`,
    String.raw`<\/(?:story|context|passage|question|choices|options|instructions)>`,
    // After "Q:" and with no "B:" to follow, this is no option.
    String.raw`${LINE_START}(A):(?![^\n]{0,500}\s{0,8}B:)`,
  ].join("|"),
  "gi",
);

/** A prompt cut at headings such as "Story:", "## Question" or "<options>". */
export function sectionsOf(prompt: string): Section[] {
  const sections: Section[] = [];
  let kind: SectionKind = "plain";
  let start = 0;
  for (const heading of prompt.matchAll(HEADING)) {
    sections.push({ kind, ...trim(prompt, { start, end: heading.index }) });
    const word = heading.slice(1).find(Boolean)?.toLowerCase();
    kind = word === undefined ? "plain" : (KINDS.get(word) ?? "answer");
    start = heading.index + heading[0].length;
  }
  sections.push({ kind, ...trim(prompt, { start, end: prompt.length }) });
  return sections.filter((section) => section.start < section.end);
}
