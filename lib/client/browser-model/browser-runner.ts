import type { Failure } from "#lib/schema/errors.ts";
import type { Device } from "#lib/schema/model.ts";
import type { AskEvent, AskRequest } from "#lib/schema/models/ask.ts";
import { type BrowserModel, RUNTIME } from "#lib/schema/models/browser-model.ts";
import type { FromWorker, Placement, ToWorker } from "./messages.ts";

const CRASHED: Failure = {
  code: "model-failed",
  message:
    "The model's worker could not start, or ran out of memory. Close other tabs, and run again.",
};

interface Gpu {
  requestAdapter(): Promise<{ info: { isFallbackAdapter: boolean } } | null>;
}

async function place(wanted: Device): Promise<Placement> {
  if (wanted === "cpu") return { device: "wasm", fallback: null };
  const adapter = await (navigator as { gpu?: Gpu }).gpu?.requestAdapter();
  if (!adapter) return { device: "wasm", fallback: "This browser offers no WebGPU." };
  if (adapter.info.isFallbackAdapter && wanted === "auto") {
    return { device: "wasm", fallback: "This browser's WebGPU is software, which is slower." };
  }
  return { device: "webgpu", fallback: null };
}

/** A worker would take addresses from its own folder, and not from the page's. */
function withWholeAddresses(model: BrowserModel): BrowserModel {
  const whole = (address: string): string => new URL(address, document.baseURI).href;
  const files = model.files.map((file) => ({ ...file, parts: file.parts.map(whole) }));
  return { ...model, runtime: whole(model.runtime), files };
}

/** Ends with the record or an error, or as soon as the signal is aborted. */
function eventsOf(worker: Worker, id: number, signal: AbortSignal): ReadableStream<AskEvent> {
  return new ReadableStream({
    start(controller) {
      const listening = new AbortController();
      function pass(event: AskEvent | null): void {
        if (event) controller.enqueue(event);
        if (event && event.event !== "record" && event.event !== "error") return;
        listening.abort();
        controller.close();
      }
      const onMessage = ({ data }: MessageEvent<FromWorker>) => data.id === id && pass(data.event);
      const onCrash = () => pass({ event: "error", data: { error: CRASHED } });
      worker.addEventListener("message", onMessage, { signal: listening.signal });
      worker.addEventListener("error", onCrash, { signal: listening.signal });
      signal.addEventListener("abort", () => pass(null), { signal: listening.signal });
      if (signal.aborted) pass(null);
    },
  });
}

/** Runs models in a web worker, and keeps the last one loaded. */
export class BrowserRunner {
  private current: { key: string; worker: Worker } | null = null;
  private asked = 0;
  private gpuFailure: { key: string; fallback: string } | null = null;

  async *ask(
    model: BrowserModel,
    request: AskRequest,
    signal: AbortSignal,
  ): AsyncIterable<AskEvent> {
    const key = JSON.stringify(model);
    const failed = this.gpuFailure?.key === key ? this.gpuFailure : null;
    const placement: Placement = failed
      ? { device: "wasm", fallback: failed.fallback }
      : await place(request.device);
    for await (const event of this.askOn(placement, withWholeAddresses(model), request, signal)) {
      const isUnloadable = event.event === "error" && event.data.error.code === "model-unavailable";
      if (!isUnloadable || placement.device !== "webgpu") yield event;
      else {
        this.gpuFailure = { key, fallback: `WebGPU failed. ${event.data.error.message}` };
        yield* this.ask(model, request, signal);
      }
    }
  }

  /** Frees the model's memory. */
  close(): void {
    this.current?.worker.terminate();
    this.current = null;
  }

  private async *askOn(
    placement: Placement,
    model: BrowserModel,
    request: AskRequest,
    signal: AbortSignal,
  ): AsyncIterable<AskEvent> {
    const key = JSON.stringify([model, placement]);
    if (this.current?.key !== key) this.close();
    this.current ??= {
      key,
      worker: new Worker(model.runtime + RUNTIME.worker, { type: "module" }),
    };
    const { worker } = this.current;
    const id = ++this.asked;
    const events = eventsOf(worker, id, signal).getReader();
    worker.postMessage({ type: "ask", id, request, model, placement } satisfies ToWorker);

    let isLoaded = false;
    for (let next = await events.read(); !next.done; next = await events.read()) {
      isLoaded ||= next.value.event === "model";
      // After one failure, the library refuses all further work in that worker.
      if (next.value.event === "error") this.close();
      yield next.value;
    }
    if (!signal.aborted) return;
    // Loading cannot be interrupted in any other way.
    if (isLoaded) worker.postMessage({ type: "cancel", id } satisfies ToWorker);
    else this.close();
  }
}
