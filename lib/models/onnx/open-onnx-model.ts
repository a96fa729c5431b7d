import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { throwIfCancelled } from "#lib/models/cancellation.ts";
import type { Model } from "#lib/models/model.ts";
import type { ModelChoice } from "#lib/schema/model.ts";
import { loadOnDevice } from "./device.ts";
import { loadEngine } from "./load-engine.ts";
import { explainLoadFailure, loadTokenizer } from "./load-network.ts";
import { locateModel } from "./locate-model.ts";
import { type LocateOptions, TEMPLATE_FILE } from "./model-files.ts";
import { OnnxModel } from "./onnx-model.ts";

export async function openOnnxModel(choice: ModelChoice, options: LocateOptions): Promise<Model> {
  const located = await locateModel(choice, options);
  const { folder, name: model, revision, precision, trained } = located;
  options.onProgress?.({ activity: `Loading ${model}`, done: 0, total: null, unit: "bytes" });
  try {
    const templateFile = path.join(folder, TEMPLATE_FILE);
    const template = existsSync(templateFile) ? await readFile(templateFile, "utf8") : undefined;
    const tokenizer = await loadTokenizer(folder, model, template);
    const { loaded, device, fallback } = await loadOnDevice(choice.device, (device) => {
      throwIfCancelled(options.signal);
      return loadEngine(located, device);
    });
    const facts = { backend: "onnx", model, revision, precision, device, fallback } as const;
    return new OnnxModel({ ...facts, ...(trained && { trained }) }, loaded, tokenizer);
  } catch (error) {
    throw explainLoadFailure(error, { model, precision });
  }
}
