/** How firmly a sentence puts its answer forward. Among an output's sentences, the firmest wins. */
export const Force = {
  /** It tells of something else: the past, another person, or the facts and not a belief. */
  background: 0,
  neutral: 1,
  /** It answers in the question's own terms. */
  fitting: 2,
  /** It is the answer and nothing else. */
  bare: 3,
  /** "The answer is ..." */
  stated: 4,
} as const;

/** `other` is an answer that is none of the candidates. */
export type Reading = { force: number } & (
  | { kind: "named"; candidate: string }
  | { kind: "hedged" | "negated" | "other" | "refusal" }
);
