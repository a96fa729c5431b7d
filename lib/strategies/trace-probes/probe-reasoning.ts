import type { Model } from "#lib/models/model.ts";
import type { Message } from "#lib/schema/call.ts";
import { isTomscopeError } from "#lib/schema/errors.ts";
import type { Sampling } from "#lib/schema/model.ts";
import type { ProbeLog, Subject, Trial } from "#lib/schema/probes/trace-probes.ts";
import { trainingPrompt } from "../trainable.ts";
import { type Asking, askAgain } from "./ask-again.ts";
import { control } from "./control.ts";
import type { Plan, TraceProbe } from "./probe.ts";
import { findTrial, readTrial } from "./read-trials.ts";
import { type Part, type Reasoning, spreadParts } from "./reasoning.ts";
import { TRACE_PROBES } from "./registry.ts";

export interface Probing extends Pick<Asking, "model" | "signal"> {
  isStandIn: boolean;
  /** How the trace was made. */
  sampling: Sampling;
  /** The most rules and steps to probe. */
  steps: number;
  /** Trials made before, which are not made again. */
  stored: Trial[];
}

/**
 * The control, then the steps from last to first, then the reasoning as a whole. Each prompt then
 * starts as the one before it did, up to the step in hand, and a backend has that start cached.
 */
function schedule(reasoning: Reasoning, steps: number): [TraceProbe, Part | null][] {
  const places = [...spreadParts(reasoning.parts, steps).reverse(), null];
  const changes = TRACE_PROBES.filter((probe) => probe !== control);
  return [
    [control, null],
    ...places.flatMap((part) => changes.map((probe): [TraceProbe, Part | null] => [probe, part])),
  ];
}

export function subjectOf({ facts, canContinue }: Model, isStandIn: boolean): Subject {
  return { facts, method: canContinue ? "continued" : "quoted", isStandIn };
}

/** The trace's own prompt. One imported without it gets that of the strategy that it resembles. */
function promptOf({ call, trace }: Reasoning): Message[] {
  if (call.messages.length > 0) return call.messages;
  const { story, question, choices } = trace;
  const strategy = trace.rules.length > 0 ? "rules" : "think";
  return trainingPrompt(strategy, { story, question, choices }, "full").messages;
}

async function carryOut(
  reasoning: Reasoning,
  plan: NonNullable<Plan>,
  asking: Asking,
): Promise<Omit<Trial, "probe" | "step">> {
  if ("skipped" in plan) return { planted: null, note: plan.skipped, exchanges: [] };
  try {
    const exchanges = await askAgain(reasoning, plan, asking);
    return { planted: plan.planted ?? null, note: plan.note ?? null, exchanges };
  } catch (error) {
    const isOfThisPrompt =
      isTomscopeError(error) && (error.code === "too-large" || error.code === "prompt-refused");
    if (!isOfThisPrompt) throw error;
    return { planted: null, note: error.message, exchanges: [] };
  }
}

/** Makes a trace's missing trials, and yields the log after each, so that none is lost. */
export async function* probeReasoning(
  reasoning: Reasoning,
  { model, isStandIn, sampling, steps, stored, signal }: Probing,
): AsyncIterable<ProbeLog> {
  const { method } = subjectOf(model, isStandIn);
  const retracesItself = model.canContinue && sampling.temperature === 0 && !isStandIn;
  const messages = promptOf(reasoning);
  const asking = { model, messages, maxTokens: sampling.maxTokens, signal };
  let trials = stored;

  for (const [probe, part] of schedule(reasoning, steps)) {
    const step = part?.span ?? null;
    let trial = findTrial(trials, probe.name, step);
    if (!trial) {
      const plan = part
        ? probe.onStep?.(reasoning, part, { retracesItself })
        : probe.onWhole?.(reasoning);
      if (!plan) continue;
      trial = { probe: probe.name, step, ...(await carryOut(reasoning, plan, asking)) };
      trials = [...trials, trial];
      yield { subject: subjectOf(model, isStandIn), trials, isFinished: false };
    }
    // Nothing could be concluded from the rest.
    if (probe === control && readTrial(reasoning, method, trial).effect !== "same") break;
  }
  yield { subject: subjectOf(model, isStandIn), trials, isFinished: true };
}
