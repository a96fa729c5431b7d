import { env, LogLevel, type PretrainedModelOptions } from "@huggingface/transformers";
import type { Model } from "#lib/models/model.ts";
import { explainLoadFailure, loadNetwork, loadTokenizer } from "#lib/models/onnx/load-network.ts";
import { TEMPLATE_FILE } from "#lib/models/onnx/model-files.ts";
import { OnnxModel } from "#lib/models/onnx/onnx-model.ts";
import { SingleEngine } from "#lib/models/onnx/single-engine.ts";
import { type BrowserModel, RUNTIME } from "#lib/schema/models/browser-model.ts";
import type { AskHooks } from "#lib/strategies/answer-request.ts";
import { missingFiles, readFile, totalBytes } from "./file-cache.ts";
import type { Placement } from "./messages.ts";

const FOLDER = "/model";
const PROGRESS_STEP_BYTES = 2 ** 20;

async function readAll({ files }: BrowserModel, hooks: AskHooks): Promise<Map<string, Blob>> {
  const total = totalBytes(await missingFiles(files));
  let done = 0;
  let reported = -Infinity;
  function onBytes(count: number): void {
    done += count;
    if (done - reported < PROGRESS_STEP_BYTES) return;
    reported = done;
    const activity = "Downloading the model";
    hooks.emit({ event: "progress", data: { activity, done, total, unit: "bytes" } });
  }

  const read = new Map<string, Blob>();
  for (const file of files) read.set(file.name, await readFile(file, { ...hooks, onBytes }));
  return read;
}

/** The library sees these files as a local folder, and so can ask no host for anything. */
async function confineLibrary(files: Map<string, Blob>, runtime: string): Promise<void> {
  Object.assign(env, {
    allowLocalModels: true,
    allowRemoteModels: false,
    useBrowserCache: false,
    useWasmCache: false,
    logLevel: LogLevel.NONE,
  });
  env.fetch = async (address) => {
    const file = files.get(String(address).slice(`${FOLDER}/`.length));
    if (!file) return new Response(null, { status: 404 });
    return new Response(file, { headers: { "content-length": String(file.size) } });
  };
  Object.assign(env.backends.onnx.wasm ?? {}, {
    wasmPaths: { mjs: runtime + RUNTIME.loader },
    wasmBinary: await files.get(RUNTIME.binary)?.arrayBuffer(),
  });
}

/**
 * Under Node, ONNX Runtime finds a graph's weights beside it. Here it must be handed them, and the
 * library would hand over only those that config.json lists.
 */
function weightsAmong(files: Map<string, Blob>): PretrainedModelOptions {
  const externalData = [...files.keys()]
    .filter((name) => /^onnx\/.+\.onnx[._]data/.test(name))
    .map((name) => ({ path: name.slice("onnx/".length), data: name }));
  return { use_external_data_format: false, session_options: { externalData } };
}

export async function openInWorker(
  wanted: BrowserModel,
  placement: Placement,
  hooks: AskHooks,
): Promise<Model> {
  const { model, revision, precision, trained } = wanted;
  const files = await readAll(wanted, hooks);
  const activity = `Loading ${model}`;
  hooks.emit({ event: "progress", data: { activity, done: 0, total: null, unit: "bytes" } });
  try {
    await confineLibrary(files, wanted.runtime);
    const tokenizer = await loadTokenizer(FOLDER, model, await files.get(TEMPLATE_FILE)?.text());
    const options = { device: placement.device, dtype: precision, ...weightsAmong(files) };
    const network = await loadNetwork(FOLDER, options);
    const facts = { backend: "onnx", model, revision, precision, trained, ...placement } as const;
    return new OnnxModel(facts, new SingleEngine(network), tokenizer);
  } catch (error) {
    throw explainLoadFailure(error, wanted);
  } finally {
    files.clear();
  }
}
