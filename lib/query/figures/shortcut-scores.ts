import type { GivenCounts, ShortcutScore } from "#lib/schema/checks.ts";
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
  // A high share on a handful of items must not come before a shortcut that covers the dataset.
  const mostTried = Math.max(...scores.map(({ accuracy }) => accuracy.n));
  const rank = ({ accuracy: { n, value } }: ShortcutScore): number =>
    (value ?? 0) + (n >= mostTried / 2 ? 1 : 0);
  return scores.sort((a, b) => rank(b) - rank(a));
}

export function givenCounts(tally: Tally<Findings>): GivenCounts {
  return {
    model: tally.count(({ given }) => given === "model"),
    disputed: tally.count(({ isDisputed }) => isDisputed),
    edited: tally.count(({ given }) => given === "edited"),
  };
}
