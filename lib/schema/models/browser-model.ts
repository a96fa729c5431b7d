import { z } from "zod";
import { ModelChoice, ModelFacts, Precision } from "../model.ts";

export const BrowserModelRequest = ModelChoice.pick({ model: true, precision: true });
export type BrowserModelRequest = z.infer<typeof BrowserModelRequest>;

export const ModelFileRequest = BrowserModelRequest.extend({
  name: z.string(),
  version: z.string(),
});
export type ModelFileRequest = z.infer<typeof ModelFileRequest>;

/** ONNX Runtime's files. The binary is counted, fetched and kept with a model's own. */
export const RUNTIME = {
  worker: "model-worker.js",
  loader: "ort-wasm-simd-threaded.asyncify.mjs",
  binary: "ort-wasm-simd-threaded.asyncify.wasm",
} as const;

export const BrowserFile = z.object({
  name: z.string(),
  bytes: z.number().int(),
  parts: z.array(z.string()).describe("The addresses of its pieces. They change when it does."),
});
export type BrowserFile = z.infer<typeof BrowserFile>;

/** All that a browser must fetch to run a model. */
export const BrowserModel = z
  .object({
    ...ModelFacts.pick({ model: true, revision: true, trained: true }).shape,
    precision: Precision,
    runtime: z.string().describe("The folder of the worker's scripts."),
    files: z.array(BrowserFile),
  })
  .meta({ id: "BrowserModel" });
export type BrowserModel = z.infer<typeof BrowserModel>;
