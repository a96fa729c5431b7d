import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { env, LogLevel } from "@huggingface/transformers";
import { throwIfCancelled } from "#lib/models/cancellation.ts";
import type { Model } from "#lib/models/model.ts";
import type { ModelChoice } from "#lib/schema/model.ts";
import { loadOnDevice } from "./device.ts";
import { explainLoadFailure, loadNetwork, loadTokenizer } from "./load-network.ts";
import { locateModel } from "./locate-model.ts";
import { type LocateOptions, TEMPLATE_FILE } from "./model-files.ts";
import { OnnxModel } from "./onnx-model.ts";

// The library is only ever given a complete folder, and its errors reach the user through ours.
env.allowRemoteModels = false;
env.useFSCache = false;
env.logLevel = LogLevel.NONE;

/** Idle threads sleep rather than spin, since the web server and other runs share the cores. */
export const SESSION_OPTIONS = { extra: { session: { intra_op: { allow_spinning: "0" } } } };

export async function openOnnxModel(choice: ModelChoice, options: LocateOptions): Promise<Model> {
  const { folder, name: model, revision, precision, trained } = await locateModel(choice, options);
  options.onProgress?.({ activity: `Loading ${model}`, done: 0, total: null, unit: "bytes" });
  try {
    const templateFile = path.join(folder, TEMPLATE_FILE);
    const template = existsSync(templateFile) ? await readFile(templateFile, "utf8") : undefined;
    const tokenizer = await loadTokenizer(folder, model, template);
    const { loaded, device, fallback } = await loadOnDevice(choice.device, (device) => {
      throwIfCancelled(options.signal);
      return loadNetwork(folder, { device, dtype: precision, session_options: SESSION_OPTIONS });
    });
    const facts = { backend: "onnx", model, revision, precision, device, fallback } as const;
    return new OnnxModel({ ...facts, ...(trained && { trained }) }, loaded, tokenizer);
  } catch (error) {
    throw explainLoadFailure(error, { model, precision });
  }
}
