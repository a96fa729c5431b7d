import { logLikelihoodOf } from "./sampler.ts";

interface Sequence {
  returnToContext(): Promise<void> | void;
  /** Adds tokens, and returns the scores after each of them, end to end. */
  feed(tokens: number[]): Promise<Float32Array>;
}

/** `first` holds the scores of the token after the context. */
export async function sumLikelihoods(
  first: Float32Array,
  continuations: number[][],
  chunkLength: number,
  sequence: Sequence,
): Promise<number[]> {
  const totals: number[] = [];
  for (const tokens of continuations) {
    await sequence.returnToContext();
    let total = logLikelihoodOf(tokens.slice(0, 1), first);
    for (let fed = 0; fed < tokens.length - 1; fed += chunkLength) {
      const scored = tokens.slice(fed + 1, fed + 1 + chunkLength);
      total += logLikelihoodOf(scored, await sequence.feed(tokens.slice(fed, fed + scored.length)));
    }
    totals.push(total);
  }
  return totals;
}
