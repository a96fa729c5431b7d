import { TomscopeError } from "#lib/schema/errors.ts";
import type { Precision } from "#lib/schema/model.ts";
import type { Progress } from "#lib/schema/progress.ts";
import type { Trained } from "#lib/schema/training/trained.ts";

export interface LocateOptions {
  cacheDirectory: string;
  /** The commit that a resumed run began with. */
  revision?: string | null;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface LocatedModel {
  folder: string;
  /** What runs record, so never a path. */
  name: string;
  revision: string | null;
  precision: Precision;
  /** Those that this precision needs, from the folder. */
  files: string[];
  trained?: Trained;
}

/** Named as Transformers.js expects, in order of preference: 16-bit floats are slow on a CPU. */
const GRAPHS: Record<Precision, string> = {
  q4: "onnx/model_q4.onnx",
  q8: "onnx/model_quantized.onnx",
  fp32: "onnx/model.onnx",
  q4f16: "onnx/model_q4f16.onnx",
  fp16: "onnx/model_fp16.onnx",
};
const REQUIRED_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json"];
export const TEMPLATE_FILE = "chat_template.jinja";
const OPTIONAL_FILES = ["generation_config.json", TEMPLATE_FILE];

export interface Selection {
  precision: Precision;
  files: string[];
}

/** Picks, from the files of a repository or folder, those that one precision needs. */
export function selectFiles(model: string, files: string[], wanted?: Precision): Selection {
  const precision = choosePrecision(model, files, wanted);
  const missing = REQUIRED_FILES.filter((file) => !files.includes(file));
  if (missing.length > 0) {
    throw unavailable(`${model} has no ${missing.join(" or ")}. Download or export it again.`);
  }
  const isNeeded = (file: string): boolean =>
    REQUIRED_FILES.includes(file) ||
    OPTIONAL_FILES.includes(file) ||
    file === rowsGraphOf(precision) ||
    isPartOfGraph(file, GRAPHS[precision]);
  return { precision, files: files.filter(isNeeded) };
}

function choosePrecision(model: string, files: string[], wanted?: Precision): Precision {
  const precisions = Object.keys(GRAPHS) as Precision[];
  const present = precisions.filter((precision) => files.includes(GRAPHS[precision]));
  const [preferred] = present;
  if (!preferred) throw noWeights(model, files);
  if (!wanted || present.includes(wanted)) return wanted ?? preferred;
  throw unavailable(`${model} has no ${wanted} weights. It has: ${present.join(", ")}.`);
}

/** `export-model` writes a graph for batches beside each usual one. */
export const ROWS_GRAPH = "rows";

export function rowsGraphOf(precision: Precision): string {
  return GRAPHS[precision].replace("model", ROWS_GRAPH);
}

/** Large graphs keep their weights beside them: `.onnx_data`, `.onnx_data_1` or `.onnx.data`. */
function isPartOfGraph(file: string, graph: string): boolean {
  return file.startsWith(graph) && /^([._]data(_\d+)?)?$/.test(file.slice(graph.length));
}

function noWeights(model: string, files: string[]): TomscopeError {
  if (files.some((file) => file.endsWith(".safetensors"))) {
    return unavailable(
      `${model} has safetensors weights but none in ONNX. Convert it with ` +
        `\`tomscope export-model ${model} --out DIR\`, then give DIR as the model.`,
    );
  }
  return unavailable(
    `${model} holds no ONNX language model. Expected a file such as ${GRAPHS.q4} or ${GRAPHS.fp32}.`,
  );
}

export function unavailable(message: string, cause?: unknown): TomscopeError {
  return new TomscopeError("model-unavailable", message, { cause });
}
