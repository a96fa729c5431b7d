import type { Range } from "#lib/text/range.ts";

/** `prose` is text that nothing marks as rules, reasoning or answer. */
export type SectionKind = "rules" | "reasoning" | "answer" | "prose";

export type Section = Range & {
  kind: SectionKind;
  /** What marked it. A heading does not say where its section ends; JSON has escapes. */
  source: "tag" | "json" | "heading" | "none";
  /** False where the output stops before the closing tag or quote. */
  closed: boolean;
  /** An answer written inside the reasoning, which a later one replaces. */
  isDraft?: boolean;
  /** The JSON key of a value, where it is not the name of a section. */
  key?: string;
  /** The two halves of a rule written as a JSON object. */
  halves?: { condition: string; consequence: string };
};

const NAMES: Record<Exclude<SectionKind, "prose">, string[]> = {
  rules: ["(?:(?:if.?then|general|belief|my|the) )?rules?(?: used)?", "规则"],
  reasoning: [
    "think(?:ing)?(?: process| steps)?",
    "thoughts?(?: process)?",
    "(?:step by step )?(?:reasoning|analysis|explanation|thinking)(?: process| steps)?",
    "reason|rationale|justification|scratchpad|reflection|steps?|chain of thought|cot",
    "application|apply(?:ing)?(?: the)?(?: rules)?",
    "思考(?:过程)?|推理(?:过程)?|分析|解释|理由",
  ],
  answer: [
    "(?:(?:the|my) )?(?:(?:final|correct|corrected|revised|short|best) ?)?answer(?: text)?",
    "ans|final|(?:final )?(?:choice|prediction)",
    "(?:最终|正确)?答案|回答|答",
  ],
};

const PATTERNS = Object.entries(NAMES).map(([kind, names]) => ({
  kind: kind as SectionKind,
  pattern: new RegExp(`^(?:${names.join("|")})$`, "i"),
}));

/** The section that a tag, key or heading of this name opens. */
export function sectionNamed(name: string): SectionKind | null {
  const words = name.trim().replace(/[_-]/g, " ");
  return PATTERNS.find(({ pattern }) => pattern.test(words))?.kind ?? null;
}
