// The part of loading that is the same under Node and in a browser.
import {
  AutoModelForCausalLM,
  AutoTokenizer,
  type PreTrainedModel,
  type PreTrainedTokenizer,
  type PretrainedModelOptions,
} from "@huggingface/transformers";
import { oneLine, rootMessage } from "#lib/models/describe-error.ts";
import { isTomscopeError, type TomscopeError } from "#lib/schema/errors.ts";
import type { ModelFacts } from "#lib/schema/model.ts";
import { Decoder } from "./decoder.ts";
import { unavailable } from "./model-files.ts";
import { createSampler } from "./sampler.ts";

/** Recent checkpoints keep the `template` in a file of its own, which the library does not read. */
export async function loadTokenizer(
  folder: string,
  name: string,
  template: string | undefined,
): Promise<PreTrainedTokenizer> {
  const tokenizer = await AutoTokenizer.from_pretrained(folder);
  tokenizer.chat_template = template ?? tokenizer.chat_template;
  if (tokenizer.chat_template) return tokenizer;
  throw unavailable(`${name} has no chat template. Choose an instruction-tuned model.`);
}

export async function loadNetwork(
  folder: string,
  options: PretrainedModelOptions,
): Promise<PreTrainedModel> {
  const network = await AutoModelForCausalLM.from_pretrained(folder, options);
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

export function explainLoadFailure(
  error: unknown,
  { model, precision }: Pick<ModelFacts, "model" | "precision">,
): TomscopeError {
  if (isTomscopeError(error)) return error;
  const reason = oneLine(rootMessage(error));
  const advice = "Try another precision, or download or export it again.";
  return unavailable(`${model} (${precision}) could not be loaded: ${reason}. ${advice}`, error);
}
