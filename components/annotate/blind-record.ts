import type { CheckedRecord } from "#lib/schema/record.ts";
import type { BlindTrace } from "#lib/schema/study/annotation.ts";

const NOT_CHECKED = {
  model: null,
  strategy: null,
  sourceId: null,
  metadata: {},
  derivedAnswer: null,
  abstention: null,
  goldContradicted: null,
  order: null,
  checkerVersion: 0,
  shortcuts: null,
  shortcutsRight: null,
  shortcutsFollowed: null,
  modelAnswer: null,
  outcome: null,
  correct: null,
  correctByDerived: null,
  gradedAgainst: null,
  firstError: null,
  verdict: null,
  verdictReason: null,
} as const;

const NOT_RUN = { reason: "", meaning: null, firings: [], predicts: null, followed: null };

/** What the panes draw, with all that the checker would add left unknown. */
export function blindRecord({ outputs, evidence, ...trace }: BlindTrace): CheckedRecord {
  return {
    ...NOT_CHECKED,
    ...trace,
    output: outputs.at(-1) ?? null,
    answer: evidence?.answer ?? null,
    convention: evidence?.convention ?? null,
    eventsFrom: evidence?.eventsFrom ?? null,
    events: evidence?.events ?? null,
    rules: trace.rules.map((rule) => ({ ...rule, ...NOT_RUN, status: "unchecked" })),
    steps: trace.steps.map((step) => ({ ...step, status: "unchecked", claims: [] })),
  };
}
