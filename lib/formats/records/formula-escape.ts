const FORMULA_SIGN = /[=+\-@＝＋－＠﹦﹢﹣﹫]/;
/**
 * What a spreadsheet might run, after any apostrophes. csv-stringify's own escaping leaves
 * "'=1" alone, so that it could not be told from an escaped "=1" when read again.
 */
const NEEDS_ESCAPE = new RegExp(`^'*(?:[\\t\\r]|\\s*${FORMULA_SIGN.source})`);
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** LibreOffice drops a NUL, and runs the formula that follows it. */
const NUL_SIGN = "␀";
const ESCAPE_SIGN = "␛";
const STANDS_FOR_ANOTHER = new RegExp(`[${NUL_SIGN}${ESCAPE_SIGN}]`, "g");
const STAND_IN = new RegExp(`${ESCAPE_SIGN}(${STANDS_FOR_ANOTHER.source})|${NUL_SIGN}`, "g");

/** Text as a CSV cell that a spreadsheet keeps as text. `unescapeFormula` gives it back exactly. */
export function escapeFormula(text: string): string {
  const cell = text.replace(STANDS_FOR_ANOTHER, `${ESCAPE_SIGN}$&`).replaceAll("\0", NUL_SIGN);
  return NEEDS_ESCAPE.test(cell) && !NEGATIVE_NUMBER.test(cell) ? `'${cell}` : cell;
}

export function unescapeFormula(cell: string): string {
  const text = cell.startsWith("'") && NEEDS_ESCAPE.test(cell) ? cell.slice(1) : cell;
  return text.replace(STAND_IN, (_, escaped?: string) => escaped ?? "\0");
}
