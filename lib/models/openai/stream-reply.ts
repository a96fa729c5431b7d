import OpenAI from "openai";
import type {
  ChatCompletionChunk,
  ChatCompletionCreateParamsStreaming,
} from "openai/resources/chat/completions";
import { type ReplyText, THINK_CLOSE, THINK_OPEN } from "#lib/models/reply-text.ts";
import type { Endpoint } from "#lib/schema/model.ts";

export interface Attempt {
  endpoint: Endpoint;
  key: string | null;
  body: ChatCompletionCreateParamsStreaming;
  reply: ReplyText;
  signal?: AbortSignal;
  /** Told which model the server says is answering. */
  onModel(name: string): void;
}

type Delta = ChatCompletionChunk.Choice.Delta & { reasoning_content?: string; reasoning?: string };

/** Streams one completion into the reply, and returns its finish reason. Throws unless it is whole. */
export async function streamReply({
  endpoint,
  key,
  body,
  reply,
  signal,
  onModel,
}: Attempt): Promise<string> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), endpoint.timeoutSeconds * 1000);
  try {
    const stream = await createClient(endpoint, key).chat.completions.create(body, {
      signal: signal ? AbortSignal.any([signal, silence.signal]) : silence.signal,
    });
    return await readChunks(stream, reply, ({ model }) => {
      timer.refresh();
      if (model) onModel(model);
    });
  } catch (error) {
    if (!silence.signal.aborted) throw error;
    throw new Error(`nothing came for ${endpoint.timeoutSeconds} seconds, its time-out`);
  } finally {
    clearTimeout(timer);
  }
}

async function readChunks(
  chunks: AsyncIterable<ChatCompletionChunk>,
  reply: ReplyText,
  onChunk: (chunk: ChatCompletionChunk) => void,
): Promise<string> {
  let reasoning = false;
  for await (const chunk of chunks) {
    onChunk(chunk);
    const choice = chunk.choices?.[0];
    const delta: Delta = choice?.delta ?? {};
    const thought = delta.reasoning_content || delta.reasoning;
    const content = delta.content || delta.refusal;
    if (thought) {
      reply.append(reasoning ? thought : THINK_OPEN + thought);
      reasoning = true;
    }
    // Reasoning that the token limit cut short stays open, as it would in the model's own text.
    if (reasoning && (content || choice?.finish_reason === "stop")) {
      reply.append(THINK_CLOSE);
      reasoning = false;
    }
    if (content) reply.append(content);
    // Leaving the loop closes the connection, which ends generation on the server.
    if (reply.stopped) return "stop";
    if (choice?.finish_reason) return choice.finish_reason;
  }
  throw new Error("the stream ended before the model had finished");
}

/** The library would add keys and headers from OPENAI_* variables, so its headers are replaced. */
export function createClient(endpoint: Endpoint, key: string | null): OpenAI {
  const headers: Record<string, string> = { "content-type": "application/json" };
  if (key !== null) headers.authorization = `Bearer ${key}`;
  return new OpenAI({
    baseURL: endpoint.url,
    apiKey: "unused",
    fetch: (url, init) => fetch(url, { ...init, headers }),
    maxRetries: 0,
    logLevel: "off",
  });
}
