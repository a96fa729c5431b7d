import type { Difference } from "#lib/schema/rate.ts";
import type { MethodComparisonRequest } from "#lib/schema/training/method-comparison.ts";
import { BATCHES, type TrainingSettings } from "#lib/schema/training/training.ts";
import { findStrategy } from "#lib/strategies/registry.ts";
import { countOf } from "#lib/text/wording.ts";

export function formatReward(reward: number): string {
  return reward.toFixed(2).replace("-", "−");
}

export function formatSigned(value: number): string {
  const size = Math.abs(value).toFixed(2);
  if (Number(size) === 0) return size;
  return `${value > 0 ? "+" : "−"}${size}`;
}

export function formatRise({ value, interval }: Difference): string {
  if (value === null) return "—";
  const ends = interval && ` (${formatSigned(interval.low)} to ${formatSigned(interval.high)})`;
  return formatSigned(value) + (ends ?? "");
}

export function formatDuration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (minutes < 1) return `${Math.round(seconds)} s`;
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function teacherOf({ learnFrom }: TrainingSettings): string {
  if (learnFrom === "gold") return "gold answers";
  return learnFrom === "reference" ? "the simulator's traces" : "another run's reasoning";
}

export function describeMethod(settings: TrainingSettings): string {
  const { method, preset, strategy } = settings;
  const how = method === "sft" ? `SFT on ${teacherOf(settings)}` : `GRPO, ${preset} reward`;
  return `${how} · ${findStrategy(strategy).title}`;
}

export function describeComparison(settings: MethodComparisonRequest): string {
  const { sftSteps, steps, batch = BATCHES.grpo, group, learningRate } = settings;
  const rate = learningRate === undefined ? "" : `, learning rate ${learningRate}`;
  return `${countOf(sftSteps, "step")} of SFT, then ${steps} of GRPO (${batch} × ${group} rollouts${rate})`;
}
