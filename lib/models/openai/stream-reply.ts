import { APIError, type OpenAI } from "openai";
import type { ChatCompletionChunk } from "openai/resources/chat/completions";
import { type ReplyText, THINK_CLOSE, THINK_OPEN } from "#lib/models/reply-text.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Endpoint } from "#lib/schema/model.ts";
import type { ChatBody } from "./chat-body.ts";

export interface Attempt {
  client: OpenAI;
  endpoint: Endpoint;
  body: ChatBody;
  reply: ReplyText;
  signal?: AbortSignal;
  /** Told which model the server says is answering. */
  onModel(name: string): void;
}

type Delta = ChatCompletionChunk.Choice.Delta & { reasoning_content?: string; reasoning?: string };

/** How vLLM, OpenRouter and DeepSeek end a reply that they could not finish. */
const BROKEN_OFF = ["abort", "error", "insufficient_system_resource"];

/** Streams one completion into the reply, and returns its finish reason. Throws unless it is whole. */
export async function streamReply(attempt: Attempt): Promise<string> {
  const { endpoint, signal } = attempt;
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), endpoint.timeoutSeconds * 1000);
  const either = AbortSignal.any(signal ? [signal, silence.signal] : [silence.signal]);
  try {
    const finishReason = await readStream({ ...attempt, signal: either }, () => timer.refresh());
    return requireWhole(finishReason, endpoint);
  } catch (error) {
    if (!silence.signal.aborted) throw withStatus(error);
    throw new Error(`nothing came for ${endpoint.timeoutSeconds} seconds, its time-out`);
  } finally {
    clearTimeout(timer);
  }
}

/** `null` if the stream ends without a finish reason. */
async function readStream(attempt: Attempt, onChunk: () => void): Promise<string | null> {
  const { client, endpoint, body, reply, signal, onModel } = attempt;
  const request = client.chat.completions.create(body, { signal });
  const { data: chunks, response } = await request.withResponse();
  const append = withReasoningInFront(reply);
  let isStream = false;
  for await (const { model, choices } of chunks) {
    isStream = true;
    onChunk();
    if (model) onModel(model);
    const choice = choices?.[0];
    if (choice) append(choice);
    // Leaving the loop closes the connection, which ends generation on the server.
    if (reply.stopped) return "stop";
    if (choice?.finish_reason) return choice.finish_reason;
  }
  const otherType = /^(text\/html|application\/json)/.exec(
    response.headers.get("content-type") ?? "",
  );
  if (isStream || !otherType) return null;
  throw new TomscopeError(
    "model-unavailable",
    `Endpoint "${endpoint.name}" sent ${otherType[0]}, not a stream of tokens. Check its address, which usually ends in /v1.`,
  );
}

function withReasoningInFront(reply: ReplyText): (choice: ChatCompletionChunk.Choice) => void {
  let isReasoning = false;
  return (choice) => {
    const delta: Delta = choice.delta ?? {};
    const thought = delta.reasoning_content || delta.reasoning;
    const content = delta.content || delta.refusal;
    if (thought) {
      reply.append(isReasoning ? thought : THINK_OPEN + thought);
      isReasoning = true;
    }
    // Reasoning that the token limit cut short stays open, as it would in the model's own text.
    if (isReasoning && (content || choice.finish_reason === "stop")) {
      reply.append(THINK_CLOSE);
      isReasoning = false;
    }
    if (content) reply.append(content);
  };
}

function requireWhole(finishReason: string | null, { name }: Endpoint): string {
  if (finishReason === null || BROKEN_OFF.includes(finishReason)) {
    throw new Error("the stream ended before the model had finished");
  }
  if (finishReason !== "content_filter") return finishReason;
  throw new TomscopeError("prompt-refused", `The content filter of "${name}" withheld the reply.`);
}

/** Once a stream has begun, an error can carry its HTTP status only as its `code`. */
function withStatus(error: unknown): unknown {
  if (!(error instanceof APIError) || error.status !== undefined) return error;
  const status = Number(error.code);
  return status >= 400 && status < 600
    ? new APIError(status, error.error, undefined, undefined)
    : error;
}
