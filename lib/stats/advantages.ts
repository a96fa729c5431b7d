import { mean, sumBy } from "#lib/lists/sums.ts";

/** TRL adds this, so that a group whose rewards are all alike divides by something. */
const SMALLEST_SPREAD = 1e-4;

/** How far each of a group's rewards lies from their mean, in sample standard deviations. */
export function advantagesOf(rewards: number[]): number[] {
  if (rewards.every((reward) => reward === rewards[0])) return rewards.map(() => 0);
  const centre = mean(rewards);
  const squares = sumBy(rewards, (reward) => (reward - centre) ** 2);
  const spread = Math.sqrt(squares / (rewards.length - 1));
  return rewards.map((reward) => (reward - centre) / (spread + SMALLEST_SPREAD));
}
