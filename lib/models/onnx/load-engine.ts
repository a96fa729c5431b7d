import { AutoModelForCausalLM, env, LogLevel } from "@huggingface/transformers";
import { BatchEngine } from "./batch/batch-engine.ts";
import { findLayout } from "./batch/find-layout.ts";
import type { RealDevice } from "./device.ts";
import type { Engine } from "./engine.ts";
import { loadNetwork } from "./load-network.ts";
import { type LocatedModel, ROWS_GRAPH, rowsGraphOf } from "./model-files.ts";
import { SingleEngine } from "./single-engine.ts";

// The library is only ever given a complete folder, and its errors reach the user through ours.
env.allowRemoteModels = false;
env.useFSCache = false;
env.logLevel = LogLevel.NONE;

/** Idle threads sleep rather than spin, since the web server and other runs share the cores. */
export const SESSION_OPTIONS = {
  // With 0, ONNX Runtime takes a thread for each core.
  intraOpNumThreads: Number(process.env.TOMSCOPE_THREADS) || 0,
  extra: { session: { intra_op: { allow_spinning: "0" } } },
};

/** The quickest engine that the model's graphs and the device allow. */
export async function loadEngine(located: LocatedModel, device: RealDevice): Promise<Engine> {
  const { folder, precision: dtype, files } = located;
  const options = { device, dtype, session_options: SESSION_OPTIONS };
  if (device === "cpu" && files.includes(rowsGraphOf(dtype))) {
    const ownGraph = { ...options, model_file_name: ROWS_GRAPH };
    return new BatchEngine(
      await AutoModelForCausalLM.from_pretrained(folder, ownGraph),
      "appended",
    );
  }
  const network = await loadNetwork(folder, options);
  const layout = device === "cpu" ? await findLayout(network) : null;
  return layout ? new BatchEngine(network, layout) : new SingleEngine(network);
}
