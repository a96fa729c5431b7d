import path from "node:path";
import { z } from "zod";
import { TomscopeError } from "#lib/schema/errors.ts";
import { appRoot, cacheDirectory } from "#lib/server/paths.ts";
import { pinnedPython, requirePython } from "./environment.ts";
import { runPython } from "./run-python.ts";

/** Written by lib/trainer/tomscope_trainer/protocol.py. */
const Reply = z.union([z.object({ error: z.string() }), z.object({ result: z.unknown() })]);

const NO_TELEMETRY = {
  HF_HUB_DISABLE_TELEMETRY: "1",
  ORT_DISABLE_TELEMETRY: "1",
  VLLM_NO_USAGE_STATS: "1",
};

/** On a GPU, Transformers would download compiled code that no pin covers, and fail offline. */
const PINNED_CODE_ONLY = { USE_HUB_KERNELS: "NO" };

function trainerFolder(): string {
  return path.join(appRoot(), "lib", "trainer");
}

/** vLLM is large, so it has an environment of its own. */
function pinsFor({ vllm }: { vllm: boolean }): string {
  return path.join(trainerFolder(), vllm ? "requirements-vllm.txt" : "requirements.txt");
}

/** For a command to call before it stores anything. */
export function requireTrainerPython(needs: { vllm: boolean }): Promise<void> {
  return requirePython(pinsFor(needs));
}

/** The interpreter and the variables with which lib/trainer runs. */
export async function trainerPython(needs: {
  vllm: boolean;
  signal?: AbortSignal;
}): Promise<{ python: string; env: Record<string, string> }> {
  const python = await pinnedPython(pinsFor(needs), needs.signal);
  // The packages are installed uncompiled. Containers often forbid keeping bytecode, and then
  // every start would compile PyTorch anew.
  const bytecode = {
    PYTHONDONTWRITEBYTECODE: "",
    PYTHONPYCACHEPREFIX: path.join(cacheDirectory(), "python", "bytecode"),
  };
  // As activating the environment would. vLLM builds its kernels with the `ninja` installed there.
  const PATH = [path.dirname(python), process.env.PATH].filter(Boolean).join(path.delimiter);
  return {
    python,
    env: { ...NO_TELEMETRY, ...PINNED_CODE_ONLY, ...bytecode, PATH, PYTHONPATH: trainerFolder() },
  };
}

/** Runs a command of lib/trainer and returns its result. Its progress goes to standard error. */
export async function runTrainerModule(
  name: string,
  args: string[],
  signal?: AbortSignal,
): Promise<unknown> {
  const { python, env } = await trainerPython({ vllm: false, signal });

  // Without -P, a file such as onnx.py in the user's folder would be imported.
  const output = await runPython(python, ["-P", "-m", `tomscope_trainer.${name}`, ...args], {
    capture: true,
    env,
    signal,
    failure: new TomscopeError(
      "model-failed",
      `Python stopped during the ${name}. If it gave no reason above, it probably ran out of memory.`,
    ),
  });

  const reply = Reply.parse(JSON.parse(output));
  if ("error" in reply) throw new TomscopeError("model-unavailable", reply.error);
  return reply.result;
}
