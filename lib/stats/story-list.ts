import type { Rate } from "#lib/schema/rate.ts";
import { NumberList } from "./number-list.ts";
import { type Cluster, clusteredRate } from "./rate.ts";

/** 53 bits, all that a number holds. Among a million stories, two share one once in 18,000 times. */
function fingerprint(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high ^ code, 0xc2b2ae35);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

function firstPlaceOf(value: number, sorted: Float64Array): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

interface Numbering {
  /** For each row, its story's number. Stories are numbered from 0, as they first appear. */
  ofRow: Uint32Array;
  stories: number;
}

function numberStories(fingerprints: Float64Array): Numbering {
  const sorted = fingerprints.toSorted();
  const numbers = new Int32Array(sorted.length).fill(-1);
  const ofRow = new Uint32Array(sorted.length);
  let stories = 0;
  fingerprints.forEach((value, row) => {
    const place = firstPlaceOf(value, sorted);
    if (numbers[place] === -1) numbers[place] = stories++;
    ofRow[row] = numbers[place] ?? 0;
  });
  return { ofRow, stories };
}

/** Which story each of many rows is on. It keeps no text, so that a million rows take 12 MB. */
export class StoryList {
  readonly #fingerprints = new NumberList(Float64Array);
  #numbering: Numbering | null = null;

  add(story: string): void {
    this.#fingerprints.push(fingerprint(story));
    this.#numbering = null;
  }

  #numbered(): Numbering {
    this.#numbering ??= numberStories(this.#fingerprints.values);
    return this.#numbering;
  }

  get distinct(): number {
    return this.#numbered().stories;
  }

  /** The share of hits, clustered by story. A row that gives `null` does not count. */
  rate(isHit: (row: number) => boolean | null): Rate {
    const { ofRow, stories } = this.#numbered();
    const sizes = new Uint32Array(stories);
    const hits = new Uint32Array(stories);
    ofRow.forEach((story, row) => {
      const hit = isHit(row);
      if (hit === null) return;
      sizes[story] = (sizes[story] ?? 0) + 1;
      hits[story] = (hits[story] ?? 0) + Number(hit);
    });
    return clusteredRate(clustersOf(sizes, hits));
  }
}

/** Stories with the same counts share one object. */
function clustersOf(sizes: Uint32Array, hitCounts: Uint32Array): Cluster[] {
  const bySize: Cluster[][] = [];
  const clusters: Cluster[] = [];
  sizes.forEach((n, story) => {
    if (n === 0) return;
    const hits = hitCounts[story] ?? 0;
    bySize[n] ??= [];
    bySize[n][hits] ??= { hits, n };
    clusters.push(bySize[n][hits]);
  });
  return clusters;
}
