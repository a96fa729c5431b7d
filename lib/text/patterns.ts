/** Runs a sticky or global pattern from a position. */
export function matchFrom(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Matches what any of them does, in either case. */
export function anyPattern(...alternatives: (RegExp | string)[]): RegExp {
  const sources = alternatives.map((one) => (typeof one === "string" ? one : one.source));
  return new RegExp(sources.join("|"), "i");
}
