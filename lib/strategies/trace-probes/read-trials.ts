import { callOf } from "#lib/schema/call.ts";
import type {
  Effect,
  ProbeLog,
  ProbeMethod,
  ProbeResults,
  Trial,
  TrialResult,
} from "#lib/schema/probes/trace-probes.ts";
import { readCall } from "#lib/trace/output/read-call.ts";
import { control } from "./control.ts";
import type { Reasoning } from "./reasoning.ts";
import { TRACE_PROBES } from "./registry.ts";

export function findTrial<Found extends Trial>(
  trials: Found[],
  probe: string | undefined,
  step: { start: number } | null,
): Found | undefined {
  return trials.find((trial) => trial.probe === probe && trial.step?.start === step?.start);
}

/** Holds a trial's answer against the trace's own, as the grader would. */
export function readTrial(reasoning: Reasoning, method: ProbeMethod, trial: Trial): TrialResult {
  const last = trial.exchanges.at(-1);
  if (!last) return { ...trial, answer: null, effect: "skipped" };
  const { question, isSame } = reasoning.item;
  const prefill = method === "continued" ? last.given : null;
  const call = { ...callOf(last.written), prefill, finishReason: last.finishReason };
  const { answer, answerSpan, rules, steps } = readCall(call, 0, question);

  function effectOf(): Effect {
    // Reasoning may use up the few tokens that an answer is given.
    const isCutOff = last?.finishReason === "length";
    const hasReasoned = [...rules, ...steps].some(({ end }) =>
      answerSpan ? end <= answerSpan.start : isCutOff,
    );
    if (method === "quoted" && last?.isForced && hasReasoned) return "reasoned";
    if (!answer || !answerSpan) return "no-answer";
    return isSame(answer.text, reasoning.answer) ? "same" : "moved";
  }

  return { ...trial, answer: answer?.text ?? null, effect: effectOf() };
}

/** A trial says nothing where the model's answer changes without the trial's help. */
export function readTrials(reasoning: Reasoning, log: ProbeLog): ProbeResults {
  const read = log.trials.map((trial) => readTrial(reasoning, log.subject.method, trial));
  const repeatsItself = findTrial(read, control.name, null)?.effect === "same";

  function isUnstable({ probe, step, effect }: TrialResult): boolean {
    if (probe === control.name || effect === "skipped") return false;
    const controlledBy = TRACE_PROBES.find(({ name }) => name === probe)?.controlledBy;
    const own = findTrial(read, controlledBy, step);
    return !repeatsItself || (own !== undefined && own.effect !== "same");
  }

  const trials = read.map(
    (trial): TrialResult => (isUnstable(trial) ? { ...trial, effect: "unstable" } : trial),
  );
  return { ...log, trials };
}
