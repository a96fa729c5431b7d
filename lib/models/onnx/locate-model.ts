import { existsSync, statSync } from "node:fs";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { BrowserModelRequest } from "#lib/schema/models/browser-model.ts";
import { locateOnHub } from "./hub-cache.ts";
import { isHubId, locateInFolder } from "./local-folder.ts";
import { type LocatedModel, type LocateOptions, unavailable } from "./model-files.ts";

/** Finds a model's files in its folder, or else on the Hub. */
export async function locateModel(
  { model, precision }: BrowserModelRequest,
  options: LocateOptions,
  onHub: typeof locateOnHub = locateOnHub,
): Promise<LocatedModel> {
  if (existsSync(model) && statSync(model).isDirectory()) {
    const located = await locateInFolder(model, precision);
    if (!options.revision || options.revision === located.revision) return located;
    throw new TomscopeError(
      "conflict",
      `${model} no longer holds revision ${options.revision}. Restore it, or start a new run.`,
    );
  }
  if (isHubId(model)) return onHub(model, precision, options);
  throw unavailable(`${model} is neither a folder nor a Hugging Face id of the form owner/name.`);
}
