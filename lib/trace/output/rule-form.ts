import { countWords } from "../words.ts";

export type RuleHalves = { condition: string | null; consequence: string | null };

const TITLE = String.raw`(?:[^:：.,]{1,40}[:：]\**\s)?`;
const IF = String.raw`[*_]{0,2}(?:(?:if|when|whenever)\b|如果|若|假如|当)[*_:]{0,3}`;
const OPENS_WITH_IF = new RegExp(`^${TITLE}${IF}`, "i");
const THEN = /\bthen\b[*_:,]{0,3}|那么|则/i;
const ARROW = /-{1,2}>|=>|[→⇒⟹]/;
const COMMA = /[,，]/;
const TRAILING_IF = / (?:only )?(?:if|when|whenever) /i;
const RULE_MARKER = /^(?:rule|R\d|规则)/i;
const LONGEST_RULE = 1000;

export function opensWithIf(text: string): boolean {
  return OPENS_WITH_IF.test(text);
}

/** Whether a whole line or list item is a rule even though no rules section holds it. */
export function isPlainlyRule(text: string, marker: string | null, sentences: number): boolean {
  if (marker && RULE_MARKER.test(marker)) return opensWithIf(text) || !/^appl/i.test(text);
  if (sentences > 1 || text.length > LONGEST_RULE) return false;
  if (opensWithIf(text) && THEN.test(text)) return true;
  const sides = text.slice(text.indexOf(":") + 1).split(ARROW);
  // "drawer -> box" and longer chains follow an object's moves.
  return sides.length === 2 && sides.every((side) => countWords(side) > 0) && !isMove(sides);
}

function isMove(sides: string[]): boolean {
  const [from = "", to = ""] = sides;
  return /\b(?:from|moved|moves)\b/.test(from) ? countWords(to) <= 2 : sides.every(isName);
}

function isName(side: string): boolean {
  return (
    /^(?:the )?(?:[a-z]{3,20}[_ ])?[a-z]{3,20}\.?$/.test(side.trim()) && !/s\b.+|s$/.test(side)
  );
}

export function ruleHalves(text: string): RuleHalves {
  const opening = OPENS_WITH_IF.exec(text)?.[0] ?? "";
  const rest = text.slice(opening.length);
  const divider = opening
    ? (THEN.exec(rest) ?? ARROW.exec(rest) ?? COMMA.exec(rest))
    : (ARROW.exec(rest) ?? TRAILING_IF.exec(rest));
  const before = divider && tidy(rest.slice(0, divider.index));
  const after = divider && tidy(rest.slice(divider.index + divider[0].length));
  if (!before || !after) return { condition: null, consequence: null };
  return TRAILING_IF.test(divider[0])
    ? { condition: after, consequence: before }
    : { condition: before, consequence: after };
}

function tidy(half: string): string {
  return half.replace(/^[\s*,，]{1,8}|(?:[\s*,，;.。→]|[-=]>){1,8}$/g, "").trim();
}
