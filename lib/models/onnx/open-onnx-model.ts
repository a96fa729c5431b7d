import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import {
  AutoModelForCausalLM,
  AutoTokenizer,
  env,
  LogLevel,
  type PreTrainedModel,
  type PreTrainedTokenizer,
} from "@huggingface/transformers";
import { throwIfCancelled } from "#lib/models/cancellation.ts";
import { oneLine, rootMessage } from "#lib/models/describe-error.ts";
import type { Model } from "#lib/models/model.ts";
import { isTomscopeError, TomscopeError } from "#lib/schema/errors.ts";
import type { ModelChoice } from "#lib/schema/model.ts";
import { Decoder } from "./decoder.ts";
import { loadOnDevice, type RealDevice } from "./device.ts";
import { locateOnHub } from "./hub-cache.ts";
import { isHubId, locateInFolder } from "./local-folder.ts";
import { type LocatedModel, type LocateOptions, unavailable } from "./model-files.ts";
import { OnnxModel } from "./onnx-model.ts";
import { createSampler } from "./sampler.ts";

// The library is only ever given a complete folder, and its errors reach the user through ours.
env.allowRemoteModels = false;
env.useFSCache = false;
env.logLevel = LogLevel.NONE;

/** Idle threads sleep rather than spin, since the web server and other runs share the cores. */
const SESSION_OPTIONS = { extra: { session: { intra_op: { allow_spinning: "0" } } } };

export async function openOnnxModel(choice: ModelChoice, options: LocateOptions): Promise<Model> {
  const located = await locate(choice, options);
  const { name: model, revision, precision, trained } = located;
  options.onProgress?.({ activity: `Loading ${model}`, done: 0, total: null, unit: "bytes" });
  try {
    const tokenizer = await loadTokenizer(located);
    const { loaded, device, fallback } = await loadOnDevice(choice.device, (candidate) => {
      throwIfCancelled(options.signal);
      return loadNetwork(located, candidate);
    });
    const facts = { backend: "onnx", model, revision, precision, device, fallback } as const;
    return new OnnxModel({ ...facts, ...(trained && { trained }) }, loaded, tokenizer);
  } catch (error) {
    if (isTomscopeError(error)) throw error;
    const reason = oneLine(rootMessage(error));
    const advice = "Try another precision, or download or export it again.";
    throw unavailable(`${model} (${precision}) could not be loaded: ${reason}. ${advice}`, error);
  }
}

async function locate(
  { model, precision }: ModelChoice,
  options: LocateOptions,
): Promise<LocatedModel> {
  if (existsSync(model) && statSync(model).isDirectory()) {
    const located = await locateInFolder(model, precision);
    if (!options.revision || options.revision === located.revision) return located;
    throw new TomscopeError(
      "conflict",
      `${model} no longer holds revision ${options.revision}. Restore it, or start a new run.`,
    );
  }
  if (isHubId(model)) return locateOnHub(model, precision, options);
  throw unavailable(`${model} is neither a folder nor a Hugging Face id of the form owner/name.`);
}

async function loadTokenizer({ folder, name }: LocatedModel): Promise<PreTrainedTokenizer> {
  const tokenizer = await AutoTokenizer.from_pretrained(folder);
  // Recent checkpoints keep the template in a file of its own, which the library does not read.
  const template = path.join(folder, "chat_template.jinja");
  if (existsSync(template)) tokenizer.chat_template = await readFile(template, "utf8");
  if (tokenizer.chat_template) return tokenizer;
  throw unavailable(`${name} has no chat template. Choose an instruction-tuned model.`);
}

async function loadNetwork(located: LocatedModel, device: RealDevice): Promise<PreTrainedModel> {
  const options = { device, dtype: located.precision, session_options: SESSION_OPTIONS };
  const network = await AutoModelForCausalLM.from_pretrained(located.folder, options);
  try {
    await tryOut(network);
    return network;
  } catch (error) {
    await network.dispose();
    throw error;
  }
}

/** A device may accept a graph and then fail, or overflow, when it first runs. */
async function tryOut(network: PreTrainedModel): Promise<void> {
  const decoder = new Decoder(network);
  const sample = createSampler({ temperature: 0, topP: 1 }, 0);
  const token = sample(await decoder.start([0, 1]));
  sample(await decoder.next(token));
  decoder.forget();
}
