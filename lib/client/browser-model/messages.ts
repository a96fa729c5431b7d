import type { AskEvent, AskRequest } from "#lib/schema/models/ask.ts";
import type { BrowserModel } from "#lib/schema/models/browser-model.ts";

export interface Placement {
  device: "webgpu" | "wasm";
  /** Why WebGPU is not used, where it was wanted. */
  fallback: string | null;
}

/** A worker loads the model of its first question, and keeps it. */
export interface Question {
  id: number;
  request: AskRequest;
  model: BrowserModel;
  placement: Placement;
}

export type ToWorker = ({ type: "ask" } & Question) | { type: "cancel"; id: number };

export interface FromWorker {
  id: number;
  event: AskEvent;
}
