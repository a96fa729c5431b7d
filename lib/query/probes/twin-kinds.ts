import { ORIGINAL_TWIN } from "#lib/schema/probes/probe-scores.ts";

interface TwinKind {
  title: string;
  description: string;
}

const KINDS = new Map<string, TwinKind>([
  [ORIGINAL_TWIN, { title: "Original", description: "The story as it was." }],
  ["true-belief", { title: "True belief", description: "What was missed is now seen." }],
  ["reversal", { title: "Reversal", description: "The places change roles." }],
  ["renamed", { title: "Renamed", description: "The same events under other names." }],
  ["paraphrase", { title: "Paraphrase", description: "The same events in other words." }],
  ["distractors", { title: "Distractors", description: "With sentences that change nothing." }],
  ["see-through", { title: "See-through", description: "A container hides nothing." }],
  ["testimony", { title: "Testimony", description: "Somebody trusted tells the news." }],
]);

/** An imported file may have kinds of its own. */
export function twinKind(name: string): TwinKind {
  return KINDS.get(name) ?? { title: name, description: "" };
}

/** Each name once: the known kinds, then the others as they came. */
export function inTwinOrder(names: string[]): string[] {
  const present = new Set(names);
  return [...new Set([...KINDS.keys(), ...present])].filter((name) => present.has(name));
}
