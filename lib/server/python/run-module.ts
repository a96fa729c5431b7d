import path from "node:path";
import { z } from "zod";
import { TomscopeError } from "#lib/schema/errors.ts";
import { appRoot } from "#lib/server/paths.ts";
import { pinnedPython } from "./environment.ts";
import { runPython } from "./run-python.ts";

/** Written by lib/trainer/tomscope_trainer/protocol.py. */
const Reply = z.union([z.object({ error: z.string() }), z.object({ result: z.unknown() })]);

const NO_TELEMETRY = { HF_HUB_DISABLE_TELEMETRY: "1", ORT_DISABLE_TELEMETRY: "1" };

/** Runs a command of lib/trainer and returns its result. Its progress goes to standard error. */
export async function runTrainerModule(
  name: string,
  args: string[],
  signal?: AbortSignal,
): Promise<unknown> {
  const trainer = path.join(appRoot(), "lib", "trainer");
  const python = await pinnedPython(path.join(trainer, "requirements.txt"), signal);

  // Without -P, a file such as onnx.py in the user's folder would be imported.
  const output = await runPython(python, ["-P", "-m", `tomscope_trainer.${name}`, ...args], {
    capture: true,
    env: { ...NO_TELEMETRY, PYTHONPATH: trainer },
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
