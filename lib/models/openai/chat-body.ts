import { APIError } from "openai";
import type {
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from "openai/resources/chat/completions";
import type { GenerationRequest } from "#lib/models/model.ts";

export type ChatBody = ChatCompletionCreateParamsStreaming;

/** Fields that some servers refuse, each with what the complaint then says. */
const SIGNS_OF_REFUSAL = {
  max_tokens: /\bmax_completion_tokens\b/,
  seed: /\bseed\b/,
  top_p: /\btop_p\b/,
  temperature: /\btemperature\b/,
};
export type RefusedField = keyof typeof SIGNS_OF_REFUSAL;

/** Leaving out any other value would sample in a way that the run does not record. */
const DEFAULT_SAMPLING = 1;

/** `stop` is never sent: a server cuts it from the output, and does not say that it did. */
export function chatBody(
  model: string,
  { messages, sampling, seed }: GenerationRequest,
  refused: ReadonlySet<RefusedField>,
): ChatBody {
  const unlessRefused = (field: RefusedField, value: number): number | undefined =>
    refused.has(field) && value === DEFAULT_SAMPLING ? undefined : value;
  const limit = refused.has("max_tokens") ? "max_completion_tokens" : "max_tokens";
  // Half of a character is valid JSON, but llama.cpp answers it with HTTP 500.
  const sent = messages.map(({ role, content }) => ({ role, content: content.toWellFormed() }));
  return {
    model,
    messages: sent as ChatCompletionMessageParam[],
    stream: true,
    temperature: unlessRefused("temperature", sampling.temperature),
    top_p: unlessRefused("top_p", sampling.topP),
    [limit]: sampling.maxTokens,
    seed: refused.has("seed") ? undefined : seed,
  };
}

/** The field that a server complains of, if the request can do without it. */
export function refusedField(error: unknown, body: ChatBody): RefusedField | undefined {
  if (!(error instanceof APIError) || (error.status !== 400 && error.status !== 422)) return;
  const isDispensable = (field: RefusedField): boolean =>
    field === "top_p" || field === "temperature"
      ? body[field] === DEFAULT_SAMPLING
      : body[field] !== undefined;
  const fields = Object.keys(SIGNS_OF_REFUSAL) as RefusedField[];
  return fields.find(
    (field) => isDispensable(field) && SIGNS_OF_REFUSAL[field].test(error.message),
  );
}
