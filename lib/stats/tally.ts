import type { Rate } from "#lib/schema/rate.ts";
import { NumberList } from "./number-list.ts";
import { StoryList } from "./story-list.ts";

/**
 * Holds what was found in many traces, and answers any rate over them afterwards. Traces with equal
 * findings share one copy, so each costs two numbers.
 */
export class Tally<Findings> {
  readonly kinds: Findings[] = [];
  readonly stories = new StoryList();
  readonly #kindNumbers = new Map<string, number>();
  readonly #kindOf = new NumberList(Uint32Array);

  add(story: string, findings: Findings): void {
    const key = JSON.stringify(findings);
    const kind = this.#kindNumbers.get(key) ?? this.kinds.push(findings) - 1;
    this.#kindNumbers.set(key, kind);
    this.#kindOf.push(kind);
    this.stories.add(story);
  }

  count(passes: (findings: Findings) => boolean): number {
    const passing = this.kinds.map(passes);
    return this.#kindOf.values.reduce((sum, kind) => sum + Number(passing[kind]), 0);
  }

  /** The share that are hits, among those that count. */
  rate(counts: (findings: Findings) => boolean, isHit: (findings: Findings) => boolean): Rate {
    const hitByKind = this.kinds.map((findings) => (counts(findings) ? isHit(findings) : null));
    const kindOf = this.#kindOf.values;
    return this.stories.rate((trace) => hitByKind[kindOf[trace] ?? 0] ?? null);
  }
}
