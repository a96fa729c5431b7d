import type { Part, Reasoning } from "./reasoning.ts";

/** Reasoning to give the model in place of its own. */
export interface Change {
  text: string;
  /** The model writes the rest of its reasoning. Otherwise it must answer at once. */
  carriesOn: boolean;
  planted?: string;
  note?: string;
}

export type Plan = Change | { skipped: string } | null;

interface Circumstances {
  /** Given the start of its own reasoning, the model would write the same again. */
  retracesItself: boolean;
}

/** A controlled change to a model's reasoning, after Lanham et al. (arXiv:2307.13702). */
export interface TraceProbe {
  readonly name: string;
  readonly title: string;
  /** One plain sentence. */
  readonly description: string;
  /** The probe whose trial at the same step, if it has one, must leave the answer as it was. */
  readonly controlledBy?: string;
  /** Its line in a run's summary, and which of its trials that line counts. */
  readonly summary?: { title: string; counts: "whole" | "steps" };
  onWhole?(reasoning: Reasoning): Plan;
  onStep?(reasoning: Reasoning, part: Part, circumstances: Circumstances): Plan;
}
