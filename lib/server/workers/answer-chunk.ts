import { hostname } from "node:os";
import type { Model } from "#lib/models/model.ts";
import { type Failure, toFailure } from "#lib/schema/errors.ts";
import type { Chunk, ChunkReply, ChunkResult } from "#lib/schema/models/chunk.ts";
import type { HeldModel } from "./held-model.ts";

/** The cause may be this machine's alone, such as a missing folder or key. */
function failureHere(error: unknown): { error: Failure } {
  const { code, message } = toFailure(error);
  const isOfMachine = code !== "prompt-refused" && code !== "too-large";
  return {
    error: { code, message: isOfMachine ? `On the worker at ${hostname()}: ${message}` : message },
  };
}

async function replyTo(
  request: Chunk["requests"][number],
  model: Model,
  signal: AbortSignal,
): Promise<ChunkReply> {
  try {
    if ("context" in request) return { scores: await model.score(request, signal) };
    const { messages: _messages, ...call } = await model.generate(request, { signal });
    return { call };
  } catch (error) {
    return failureHere(error);
  }
}

export function answerChunk(
  { model: wanted, requests }: Chunk,
  models: HeldModel,
  signal: AbortSignal,
): Promise<ChunkResult> {
  return models
    .use(wanted, requests.length === 0, async ({ model, limit }) => {
      const replies = await Promise.all(requests.map((one) => limit(replyTo, one, model, signal)));
      return { facts: model.facts, canContinue: model.canContinue, replies };
    })
    .catch(failureHere);
}

export function describeResult(result: ChunkResult): string {
  if ("error" in result) return result.error.message;
  const failures = result.replies.flatMap((reply) => ("error" in reply ? reply.error.message : []));
  const done = `${result.facts.model}: answered ${result.replies.length - failures.length} requests.`;
  return failures.length > 0 ? `${done} ${failures.length} failed. ${failures[0]}` : done;
}
