// The entry of the child process that answers typed questions, keeping its last model loaded.
import type { Model } from "#lib/models/model.ts";
import { openModel } from "#lib/models/open-model.ts";
import { toFailure } from "#lib/schema/errors.ts";
import { type Endpoint, ModelChoice } from "#lib/schema/model.ts";
import type { AskEvent, AskRequest } from "#lib/schema/models/ask.ts";
import { cacheDirectory } from "#lib/server/paths.ts";
import { type AskHooks, answerRequest } from "#lib/strategies/answer-request.ts";
import type { FromModelProcess, ToModelProcess } from "./messages.ts";

interface Question extends AskHooks {
  request: AskRequest;
  endpoint: Endpoint | null;
}

let loaded: { key: string; model: Model } | null = null;

async function modelFor({ request, endpoint, signal, emit }: Question): Promise<Model> {
  const choice = ModelChoice.parse(request);
  const key = JSON.stringify([choice, endpoint]);
  if (loaded?.key === key) return loaded.model;
  await loaded?.model.close();
  loaded = null;
  const model = await openModel(choice, {
    endpoint,
    cacheDirectory: cacheDirectory(),
    signal,
    onProgress: (data) => emit({ event: "progress", data }),
  });
  loaded = { key, model };
  return model;
}

async function answer(question: Question): Promise<void> {
  question.signal.throwIfAborted();
  await answerRequest(await modelFor(question), question.request, question);
}

const unanswered = new Map<number, AbortController>();
// A model generates one reply at a time, so questions wait their turn.
let turn = Promise.resolve();

process.on("message", (message: ToModelProcess) => {
  const { id } = message;
  if (message.type === "cancel") return unanswered.get(id)?.abort();

  const cancel = new AbortController();
  unanswered.set(id, cancel);
  const emit = (event: AskEvent): unknown => process.send?.({ id, event } as FromModelProcess);
  turn = turn
    .then(() => answer({ ...message, signal: cancel.signal, emit }))
    .catch((error: unknown) => void emit({ event: "error", data: { error: toFailure(error) } }))
    .finally(() => unanswered.delete(id));
});

process.on("disconnect", () => process.exit());
