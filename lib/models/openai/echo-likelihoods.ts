import { APIError, type OpenAI } from "openai";
import type { CompletionChoice } from "openai/resources/completions";
import { sum } from "#lib/lists/sums.ts";
import type { ScoringRequest } from "#lib/models/model.ts";

/** Not there at all, or there without `echo`. */
const NOT_OFFERED = [400, 404, 405, 422, 501];
/** Complaints of this one request, which come with the same statuses. */
const OTHER_FAULT = /\b(?:context|too long|does not exist)\b/i;

interface Echo {
  tokens: string[];
  scores: (number | null)[];
}

/** A prompt's own tokens, without the one that the server adds after them. */
function echoIn(choice: CompletionChoice | undefined): Echo {
  const { tokens, token_logprobs: scores } = choice?.logprobs ?? {};
  return { tokens: tokens?.slice(0, -1) ?? [], scores: scores?.slice(0, -1) ?? [] };
}

/**
 * Sums the tokens that follow those of the context. `text_offset` cannot find them: vLLM adds up the
 * tokens' lengths, and so counts the name of the one that opens a text, such as `<s>`.
 */
function sumAfter(context: Echo, whole: Echo): number | null {
  if (context.tokens.length === 0 || whole.tokens.length === 0) return null;
  const start = whole.tokens.findIndex((token, at) => token !== context.tokens[at]);
  const scores = start === -1 ? [] : whole.scores.slice(start);
  if (!scores.every((score) => typeof score === "number")) return null;
  return sum(scores);
}

/**
 * Chat routes score only what a model writes. The older `/completions` can echo a given text with
 * its scores. Resolves to `null` where the server does not.
 */
export async function echoLikelihoods(
  client: OpenAI,
  model: string,
  { context, continuations }: ScoringRequest,
  signal: AbortSignal | undefined,
): Promise<number[] | null> {
  const prompt = ["", ...continuations].map((ending) => (context + ending).toWellFormed());
  const body = { model, prompt, echo: true, logprobs: 1, max_tokens: 1, temperature: 0 };
  // The client leaves a listener on its signal, so each request gets a signal of its own.
  const options = { signal: signal && AbortSignal.any([signal]) };
  try {
    const { choices } = await client.completions.create(body, options);
    const echoOf = (index: number): Echo => echoIn(choices?.find((one) => one.index === index));
    const scores = continuations.map((_, index) => sumAfter(echoOf(0), echoOf(index + 1)));
    return scores.every((score) => score !== null) ? scores : null;
  } catch (error) {
    const isRefused = error instanceof APIError && NOT_OFFERED.includes(error.status ?? 0);
    if (isRefused && !OTHER_FAULT.test(error.message)) return null;
    throw error;
  }
}
