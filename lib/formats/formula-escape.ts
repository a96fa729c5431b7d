const FORMULA_SIGN = /[=+\-@＝＋－＠]/;
/**
 * What a spreadsheet might run, after any apostrophes. csv-stringify's own escaping leaves
 * "'=1" alone, so that it could not be told from an escaped "=1" when read again.
 */
const NEEDS_ESCAPE = new RegExp(`^'*(?:[\\t\\r]|\\s*${FORMULA_SIGN.source})`);

export function escapeFormula(text: string): string {
  return NEEDS_ESCAPE.test(text) ? `'${text}` : text;
}

export function unescapeFormula(text: string): string {
  return text.startsWith("'") && NEEDS_ESCAPE.test(text) ? text.slice(1) : text;
}
