import type { ChildProcess } from "node:child_process";
import type { Endpoint } from "#lib/schema/model.ts";
import type { AskEvent, AskRequest } from "#lib/schema/models/ask.ts";
import { forkChild } from "#lib/server/fork-child.ts";
import { findEndpoint } from "#lib/server/models/endpoints.ts";
import { planModel } from "#lib/server/probes/run-model.ts";
import { processWide } from "#lib/server/process-wide.ts";
import type { Store } from "#lib/server/store/store.ts";
import { findStrategy } from "#lib/strategies/registry.ts";
import type { FromModelProcess, ToModelProcess } from "./messages.ts";

/** A loaded model may hold gigabytes, so an idle process is ended. */
const IDLE_MS = 10 * 60 * 1000;

const DIED: AskEvent = {
  event: "error",
  data: {
    error: {
      code: "model-failed",
      message: "The model's process died, usually for lack of memory. Try a smaller model.",
    },
  },
};

class ModelProcess {
  readonly #child: ChildProcess = forkChild("ask-process");
  readonly #listeners = new Map<number, ReadableStreamDefaultController<AskEvent>>();
  readonly #idle = setTimeout(() => this.#endIfIdle(), IDLE_MS).unref();
  #nextId = 0;

  constructor() {
    this.#child.on("message", ({ id, event }: FromModelProcess) => this.#deliver(id, event));
    for (const ending of ["exit", "error"]) {
      this.#child.on(ending, () => {
        for (const id of this.#listeners.keys()) this.#deliver(id, DIED);
      });
    }
  }

  get isAlive(): boolean {
    return this.#child.connected;
  }

  ask(request: AskRequest, endpoint: Endpoint | null): ReadableStream<AskEvent> {
    const id = this.#nextId++;
    return new ReadableStream({
      start: (controller) => {
        this.#listeners.set(id, controller);
        this.#send({ type: "ask", id, request, endpoint });
      },
      cancel: () => {
        this.#listeners.delete(id);
        this.#send({ type: "cancel", id });
      },
    });
  }

  #send(message: ToModelProcess): void {
    this.#idle.refresh();
    this.#child.send(message);
  }

  #deliver(id: number, event: AskEvent): void {
    this.#idle.refresh();
    const listener = this.#listeners.get(id);
    listener?.enqueue(event);
    if (event.event !== "record" && event.event !== "error") return;
    listener?.close();
    this.#listeners.delete(id);
  }

  #endIfIdle(): void {
    if (this.#listeners.size === 0 && this.isAlive) this.#child.disconnect();
  }
}

const current = processWide<ModelProcess>("model-process");

/** Puts one question to a model in a child process. Cancelling the stream stops the model. */
export async function ask(store: Store, request: AskRequest): Promise<ReadableStream<AskEvent>> {
  findStrategy(request.strategy);
  const endpoint = request.run
    ? (await planModel(store.read, request.run)).endpoint
    : await findEndpoint(store.read, request.endpoint);
  if (!current.value?.isAlive) current.value = new ModelProcess();
  return current.value.ask(request, endpoint);
}
