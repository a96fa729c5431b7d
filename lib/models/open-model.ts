import { TomscopeError } from "#lib/schema/errors.ts";
import type { Endpoint, ModelChoice } from "#lib/schema/model.ts";
import type { Model } from "./model.ts";
import type { LocateOptions } from "./onnx/model-files.ts";

export interface OpenOptions extends LocateOptions {
  /** The saved endpoint that the choice names, or null to run the model here. */
  endpoint: Endpoint | null;
}

/** Inference blocks its thread, so call this in a child process or a command, not the web server. */
export async function openModel(choice: ModelChoice, options: OpenOptions): Promise<Model> {
  if (options.endpoint) {
    const { openEndpointModel } = await import("./openai/endpoint-model.ts");
    return openEndpointModel(choice.model, options.endpoint);
  }
  if (choice.endpoint !== undefined) {
    throw new TomscopeError(
      "not-found",
      `No endpoint is named "${choice.endpoint}". Add it first.`,
    );
  }
  const { openOnnxModel } = await import("./onnx/open-onnx-model.ts");
  return openOnnxModel(choice, options);
}
