import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { TomscopeError, toFailure } from "#lib/schema/errors.ts";
import type { Machine } from "#lib/schema/training/training.ts";
import { trainerPython } from "./run-module.ts";
import { runPython } from "./run-python.ts";

/** What Python may ask for, by name. */
type Relayed = Record<string, (body: unknown) => unknown>;

export interface Launch {
  /** A command of lib/trainer. */
  module: string;
  relayed: Relayed;
  machine: Machine;
  /** Ends Python at once. To let it finish a step, tell it in a reply. */
  signal: AbortSignal;
}

const QUIET = {
  TRANSFORMERS_VERBOSITY: "error",
  HF_DATASETS_DISABLE_PROGRESS_BARS: "1",
  HF_HUB_DISABLE_PROGRESS_BARS: "1",
  TOKENIZERS_PARALLELISM: "false",
};

/** TRL refuses a single process that can see several GPUs. */
function visibleGpus({ processes, cpu }: Machine): Record<string, string> {
  // Windows takes an empty value for none at all.
  if (cpu) return { CUDA_VISIBLE_DEVICES: "-1" };
  const [first = ""] = (process.env.CUDA_VISIBLE_DEVICES ?? "0").split(",");
  return processes === 1 ? { CUDA_VISIBLE_DEVICES: first } : {};
}

/** Accelerate starts processes on a CPU in the same way, and joins them through Gloo. */
function launcherArguments(processes: number): string[] {
  if (processes === 1) return ["-m"];
  const options = {
    num_processes: processes,
    num_machines: 1,
    // All that are visible, whatever the user's own `accelerate config` says.
    gpu_ids: "all",
    main_process_ip: "127.0.0.1",
    main_process_port: 0,
    mixed_precision: "no",
    dynamo_backend: "no",
  };
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  return ["-m", "accelerate.commands.launch", "--multi_gpu", ...flags, "--module"];
}

/**
 * Runs a long command of lib/trainer, and answers its requests on loopback. So Python needs no
 * address, token or retries of its own, wherever the store is.
 */
export async function runRelayed(launch: Launch): Promise<void> {
  const { machine, signal } = launch;
  const { python, env } = await trainerPython({ vllm: machine.vllm, signal });
  const key = randomUUID();
  let cause: unknown;
  const relayed: Relayed = {
    ...launch.relayed,
    wait: () => new Promise(() => {}),
    failure(message) {
      cause ??= new TomscopeError("model-failed", String(message));
    },
  };
  const answerers = new Map(Object.entries(relayed).map(([name, one]) => [`/${key}/${name}`, one]));

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const answerer = answerers.get(request.url ?? "");
    if (!answerer) return void response.writeHead(404).end();
    try {
      response.end(JSON.stringify((await answerer(await json(request))) ?? null));
    } catch (error) {
      cause ??= error;
      response.writeHead(500).end(JSON.stringify(toFailure(error)));
    }
  }

  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  const args = ["-P", ...launcherArguments(machine.processes), `tomscope_trainer.${launch.module}`];
  const relay = { TOMSCOPE_RELAY_PORT: String(port), TOMSCOPE_RELAY_KEY: key };
  try {
    await runPython(python, args, {
      env: { ...QUIET, ...env, ...visibleGpus(machine), ...relay },
      signal,
      // Ctrl-C would otherwise reach Python too, in the middle of a step.
      detached: true,
      failure: new TomscopeError(
        "model-failed",
        "Python stopped without a reason, which usually means that memory ran out. Try LoRA, a smaller model or fewer tokens.",
      ),
    });
  } catch (error) {
    throw cause ?? error;
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
