import { CHUNK_TOKENS, sharedLength } from "../decoder.ts";
import type { Row } from "./row-cache.ts";

/** Whole chunks only. The last token always runs, since its scores are not kept. */
export function reusableLength({ reusable }: Row, prompt: number[]): number {
  const shared = Math.min(sharedLength(reusable, prompt), prompt.length - 1);
  return shared - (shared % CHUNK_TOKENS);
}

/** Answers are stored in order, so the oldest must not wait for long. */
const MOST_OVERTAKINGS = 16;

/** Prompts that wait for a row. They go in by what they share, and by their length. */
export class WaitingList<Request extends { prompt: number[] }> {
  readonly requests: Request[] = [];
  private overtakings = 0;

  /** The one with the least to compute, and the least padding beside rows of `length` tokens. */
  cheapest(rows: Row[], length: number | null): Request | undefined {
    if (this.overtakings >= MOST_OVERTAKINGS) return this.requests[0];
    const costs = this.requests.map(({ prompt }) => {
      const reused = Math.max(...rows.map((row) => reusableLength(row, prompt)));
      const padding = length === null ? 0 : Math.abs(prompt.length - length);
      // In chunks, so that a difference of a few tokens keeps the order.
      return Math.floor((prompt.length - reused + padding) / (2 * CHUNK_TOKENS));
    });
    return this.requests[costs.indexOf(Math.min(...costs))];
  }

  remove(request: Request): void {
    const place = this.requests.indexOf(request);
    this.overtakings = place === 0 ? 0 : this.overtakings + 1;
    this.requests.splice(place, 1);
  }
}
