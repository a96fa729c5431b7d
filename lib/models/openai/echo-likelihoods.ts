import { APIError, type OpenAI } from "openai";
import type { Completion } from "openai/resources/completions";
import type { ScoringRequest } from "#lib/models/model.ts";

/** Not there at all, or there without `echo`. */
const NOT_OFFERED = [400, 404, 405, 422, 501];

/** Sums the tokens that end within the continuation. The server adds one of its own after it. */
function sumOver(choice: Completion["choices"][number], from: number, to: number): number | null {
  const { text_offset: offsets = [], token_logprobs: scores = [] } = choice.logprobs ?? {};
  if (offsets[0] !== 0 || offsets.length < 2) return null;
  let total = 0;
  for (const [index, start] of offsets.entries()) {
    if (start >= to || (offsets[index + 1] ?? to) <= from) continue;
    const score = scores[index];
    if (typeof score !== "number") return null;
    total += score;
  }
  return total;
}

/**
 * Chat routes score only what a model writes. The older `/completions` can echo a given text with
 * its scores. Resolves to `null` where the server does not.
 */
export async function echoLikelihoods(
  client: OpenAI,
  model: string,
  { context, continuations }: ScoringRequest,
  options: OpenAI.RequestOptions,
): Promise<number[] | null> {
  const prompt = continuations.map((continuation) => context + continuation);
  const body = { model, prompt, echo: true, logprobs: 1, max_tokens: 1, temperature: 0 };
  try {
    const { choices } = await client.completions.create(body, options);
    // Offsets count code points, as the servers that give them are written in Python.
    const scores = prompt.map((text, index) => {
      const choice = choices?.find((one) => one.index === index);
      return choice ? sumOver(choice, [...context].length, [...text].length) : null;
    });
    return scores.every((score) => score !== null) ? scores : null;
  } catch (error) {
    const isRefused = error instanceof APIError && NOT_OFFERED.includes(error.status ?? 0);
    if (isRefused && !/\b(?:context|too long|does not exist)\b/i.test(error.message)) return null;
    throw error;
  }
}
