import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Sampling } from "#lib/schema/model.ts";

export type Sampler = (logits: Float32Array) => number;

/** Transformers.js ignores top-p and has one global seed, so sampling is done here. */
export function createSampler(
  { temperature, topP }: Pick<Sampling, "temperature" | "topP">,
  seed: number,
): Sampler {
  if (temperature === 0) return likeliest;
  const generator = mersenne(seed);
  return (logits) => {
    const highest = logits[likeliest(logits)] as number;
    const weights = logits.map((logit) => Math.exp((logit - highest) / temperature));
    return drawFromNucleus(weights, topP, () => uniformFloat64(generator));
  };
}

/** `logits` holds a whole vocabulary's scores for each of the tokens, end to end. */
export function logLikelihoodOf(tokens: number[], logits: Float32Array): number {
  const vocabulary = logits.length / tokens.length;
  return tokens.reduce((total, token, position) => {
    const scores = logits.subarray(position * vocabulary, (position + 1) * vocabulary);
    const highest = scores[likeliest(scores)] as number;
    const mass = scores.reduce((sum, score) => sum + Math.exp(score - highest), 0);
    return total + (scores[token] as number) - highest - Math.log(mass);
  }, 0);
}

function likeliest(logits: Float32Array): number {
  // One NaN makes the maximum NaN.
  let highest = Number.NEGATIVE_INFINITY;
  for (let token = 0; token < logits.length; token++) {
    highest = Math.max(highest, logits[token] as number);
  }
  if (Number.isFinite(highest)) return logits.indexOf(highest);
  throw new TomscopeError(
    "model-failed",
    "The model's scores overflowed. Choose a precision without 16-bit floats, such as q4 or fp32.",
  );
}

/**
 * Top-p by rejection, which needs no sort. A token is in the nucleus if the likelier ones hold less
 * than `topP` of the mass. A draw that is not rules out itself and all that are no likelier.
 */
function drawFromNucleus(weights: Float32Array, topP: number, random: () => number): number {
  let floor = 0;
  let mass = massAbove(weights, floor);
  const nucleusMass = topP * mass;
  for (;;) {
    const token = tokenAt(weights, floor, random() * mass);
    floor = weights[token] as number;
    mass = massAbove(weights, floor);
    if (mass <= nucleusMass) return token;
  }
}

function massAbove(weights: Float32Array, floor: number): number {
  let mass = 0;
  for (let token = 0; token < weights.length; token++) {
    const weight = weights[token] as number;
    if (weight > floor) mass += weight;
  }
  return mass;
}

/** The token at this point along the weights above the floor, laid end to end. */
function tokenAt(weights: Float32Array, floor: number, point: number): number {
  let token = -1;
  for (let mass = 0; mass <= point && token < weights.length - 1; ) {
    const weight = weights[++token] as number;
    if (weight > floor) mass += weight;
  }
  return token;
}
