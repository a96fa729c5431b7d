import type { Rate } from "#lib/schema/rate.ts";
import { clusteredRate } from "./rate.ts";

/**
 * Holds what was found in many traces, and answers any rate over them afterwards. Traces with equal
 * findings share one copy, so each costs two numbers.
 */
export class Tally<Findings> {
  readonly kinds: Findings[] = [];
  readonly #kindNumbers = new Map<string, number>();
  readonly #storyNumbers = new Map<string, number>();
  readonly #kindOf: number[] = [];
  readonly #storyOf: number[] = [];

  add(story: string, findings: Findings): void {
    const kind = numberFor(this.#kindNumbers, JSON.stringify(findings));
    this.kinds[kind] ??= findings;
    this.#kindOf.push(kind);
    this.#storyOf.push(numberFor(this.#storyNumbers, story));
  }

  count(passes: (findings: Findings) => boolean): number {
    const passing = this.kinds.map(passes);
    return this.#kindOf.reduce((sum, kind) => sum + Number(passing[kind]), 0);
  }

  /** The share that are hits, among those that count. */
  rate(counts: (findings: Findings) => boolean, isHit: (findings: Findings) => boolean): Rate {
    const hitByKind = this.kinds.map((findings) => (counts(findings) ? isHit(findings) : null));
    const clusters = new Map<number | undefined, { hits: number; n: number }>();
    this.#kindOf.forEach((kind, trace) => {
      const hit = hitByKind[kind];
      if (hit === null) return;
      const cluster = clusters.get(this.#storyOf[trace]) ?? { hits: 0, n: 0 };
      cluster.n += 1;
      cluster.hits += Number(hit);
      clusters.set(this.#storyOf[trace], cluster);
    });
    return clusteredRate([...clusters.values()]);
  }
}

function numberFor(numbers: Map<string, number>, key: string): number {
  const number = numbers.get(key) ?? numbers.size;
  numbers.set(key, number);
  return number;
}
