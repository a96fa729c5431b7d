/** A stretch that a browser would draw as nothing, or as something that cannot be counted. */
export interface HiddenStretch {
  start: number;
  end: number;
  kind: "break" | "tab" | "spaces" | "hidden";
  mark: string;
}

const SPACES = " +";
const CONTROL_OR_FORMAT = String.raw`\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Noncharacter_Code_Point}`;
const BLANK = String.raw`\p{Z}\p{Default_Ignorable_Code_Point}\u2800`;
const HARD_TO_SEE = new RegExp(`${SPACES}|[${CONTROL_OR_FORMAT}${BLANK}]`, "gu");
const WHITE_SPACE = /\s/;

const NAMES: Record<string, string> = {
  "\0": "NUL",
  "\r": "CR",
  "\u001b": "ESC",
  "\u00a0": "NBSP",
  "\u00ad": "SHY",
  "\u200b": "ZWSP",
  "\u200c": "ZWNJ",
  "\u200d": "ZWJ",
  "\u200e": "LRM",
  "\u200f": "RLM",
  "\u202d": "LRO",
  "\u202e": "RLO",
  "\ufeff": "BOM",
};

function nameOf(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return NAMES[character] ?? `U+${hex.padStart(4, "0")}`;
}

function isBetweenWords(text: string, index: number): boolean {
  return [text[index - 1], text[index + 1]].every((side) => side && !WHITE_SPACE.test(side));
}

/** Everything but printed characters and single spaces between words. */
export function findHiddenStretches(text: string): HiddenStretch[] {
  const stretches: HiddenStretch[] = [];
  for (const { 0: found, index: start } of text.matchAll(HARD_TO_SEE)) {
    const range = { start, end: start + found.length };
    if (found === " " && isBetweenWords(text, start)) continue;
    if (found === "\n") stretches.push({ ...range, kind: "break", mark: "↵" });
    else if (found === "\t") stretches.push({ ...range, kind: "tab", mark: "→" });
    else if (found.startsWith(" ")) stretches.push({ ...range, kind: "spaces", mark: "" });
    else stretches.push({ ...range, kind: "hidden", mark: nameOf(found) });
  }
  return stretches;
}
