import type { ShortcutScore } from "#lib/schema/checks.ts";
import type { Tally } from "#lib/stats/tally.ts";
import { SHORTCUTS } from "#lib/story/shortcuts/registry.ts";
import type { Findings } from "./findings.ts";

export type Test = (findings: Findings) => boolean;

export const isBelief: Test = (findings) => findings.isBelief;

export function wasTried(name: string): Test {
  return ({ right, failing }) => right.includes(name) || failing.includes(name);
}

export function both(first: Test, second: Test): Test {
  return (findings) => first(findings) && second(findings);
}

export function ordersIn(tally: Tally<Findings>): number[] {
  const orders = new Set(tally.kinds.flatMap(({ order }) => order ?? []));
  return [...orders].sort((a, b) => a - b);
}

/** How far each shortcut gets on some items, the best first. One that never answers is left out. */
export function shortcutScores(tally: Tally<Findings>, among: Test): ShortcutScore[] {
  const scores = SHORTCUTS.flatMap(({ name }) => {
    const counts = both(among, wasTried(name));
    if (!tally.kinds.some((kind) => counts(kind) && !kind.silent.includes(name))) return [];
    return { name, accuracy: tally.rate(counts, ({ right }) => right.includes(name)) };
  });
  // By right answers, not by share: a shortcut may have been tried on only a handful of items.
  return scores.sort((a, b) => b.accuracy.hits - a.accuracy.hits);
}
