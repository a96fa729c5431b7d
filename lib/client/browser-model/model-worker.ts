// The entry of the web worker in which a browser runs a model.
import type { Model } from "#lib/models/model.ts";
import { toFailure } from "#lib/schema/errors.ts";
import type { AskEvent } from "#lib/schema/models/ask.ts";
import { answerRequest } from "#lib/strategies/answer-request.ts";
import type { FromWorker, Question, ToWorker } from "./messages.ts";
import { openInWorker } from "./open-in-worker.ts";

let loaded: Model | undefined;
let current: { id: number; cancel: AbortController } | undefined;

async function answer({ id, request, model, placement }: Question): Promise<void> {
  current = { id, cancel: new AbortController() };
  const emit = (event: AskEvent): void => self.postMessage({ id, event } satisfies FromWorker);
  const hooks = { signal: current.cancel.signal, emit };
  try {
    loaded ??= await openInWorker(model, placement, hooks);
    await answerRequest(loaded, request, hooks);
  } catch (error) {
    emit({ event: "error", data: { error: toFailure(error) } });
  }
}

self.addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "ask") void answer(data);
  else if (data.id === current?.id) current.cancel.abort();
});
