/** Of one trace's steps, and likewise of its rules. Checking takes a hundred times the text's size. */
export const MOST_CHECKED_PARTS = 10_000;
export const MOST_CHECKED_CHARACTERS = 1_000_000;

/** The first of a trace's steps or rules, as far as the limits allow. */
export function checkedParts<Part extends { text: string }>(parts: Part[]): Part[] {
  let characters = 0;
  for (const [index, { text }] of parts.entries()) {
    characters += text.length;
    if (index === MOST_CHECKED_PARTS || characters > MOST_CHECKED_CHARACTERS) {
      return parts.slice(0, index);
    }
  }
  return parts;
}
