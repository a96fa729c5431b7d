import { sum } from "#lib/lists/sums.ts";

/** What one sentence says about the candidates. */
export interface Evidence {
  /** The chance that it was perceived at all. */
  perceived: number;
  /** Of the sentence, under each candidate. Only their differences matter. */
  logLikelihoods: number[];
}

/** Turns logarithms of weights into shares, without overflow. */
export function normalised(logWeights: number[]): number[] {
  const highest = Math.max(...logWeights);
  const weights = logWeights.map((weight) => Math.exp(weight - highest));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/**
 * A forward filter from an even prior: the shares after each sentence. What is missed changes
 * nothing. What is perceived first spreads `drift` of the belief evenly, since a mind can change,
 * and is then weighed by Bayes' rule.
 */
export function filterBeliefs(evidence: Evidence[], drift: number): number[][] {
  const count = evidence[0]?.logLikelihoods.length ?? 0;
  let shares: number[] = Array(count).fill(1 / count);
  return evidence.map(({ perceived, logLikelihoods }) => {
    const priors = shares.map((share) => (1 - drift) * share + drift / count);
    const updated = normalised(
      priors.map((prior, at) => Math.log(prior) + (logLikelihoods[at] ?? 0)),
    );
    shares = shares.map((kept, at) => perceived * (updated[at] ?? 0) + (1 - perceived) * kept);
    return shares;
  });
}
