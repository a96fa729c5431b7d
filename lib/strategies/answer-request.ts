import type { Model } from "#lib/models/model.ts";
import { Sampling } from "#lib/schema/model.ts";
import type { AskEvent, AskRequest } from "#lib/schema/models/ask.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { answerItem } from "./answer-item.ts";
import { findStrategy } from "./registry.ts";

export interface AskHooks {
  signal: AbortSignal;
  emit(event: AskEvent): void;
}

/** Answers a typed question, in a server's child process or a browser's worker. */
export async function answerRequest(
  model: Model,
  request: AskRequest,
  { signal, emit }: AskHooks,
): Promise<void> {
  const { story, question, answer, choices } = request;
  const item = { story, question, answer, choices };
  emit({ event: "model", data: model.facts });
  const calls = await answerItem(item, {
    model,
    strategy: findStrategy(request.strategy),
    sampling: Sampling.parse(request),
    seed: request.seed,
    signal,
    onCall: ({ messages, prefill }) => emit({ event: "call", data: { messages, prefill } }),
    onText: (text) => emit({ event: "token", data: { text } }),
  });
  const about = { model: model.facts.model, strategy: request.strategy };
  const record = checkRow({ ...item, ...about, calls, sourceId: null, metadata: {} });
  emit({ event: "record", data: { ...record, calls } });
}
