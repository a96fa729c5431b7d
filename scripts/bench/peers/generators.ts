// Other ways to run the same model on the same prompts.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { pipeline } from "@huggingface/transformers";
import pLimit from "p-limit";
import type { ExportPrecision } from "#lib/schema/training/exported-model.ts";
import { trainerPython } from "#lib/server/python/run-module.ts";
import { kill } from "#lib/testing/app.ts";
import { freePort } from "#lib/testing/redis.ts";
import { TEST_MODEL } from "#lib/testing/test-model.ts";
import { fetchOk } from "../parts/timing.ts";
import {
  type Answers,
  NEW_TOKENS,
  SOURCE_MODEL,
  timeAnswers,
  type Workload,
} from "../parts/workload.ts";
import { PEERS, startServer } from "./install.ts";

/** Built for this processor. A build for any x64 has no AVX, and is many times slower. */
const LLAMA = process.env.LLAMA_CPP_BIN ?? "";
export const hasLlama = LLAMA !== "";

async function python(args: string[], input?: object, more: object = {}): Promise<string> {
  const { python: program, env } = await trainerPython({ vllm: false });
  return execFileSync(program, args, {
    env: { ...process.env, ...env, ...more },
    input: JSON.stringify(input),
    encoding: "utf8",
    stdio: "pipe",
  });
}

export async function stockPipeline(
  { warmUp, timed }: Workload,
  dtype: ExportPrecision,
  batch: number,
): Promise<Answers> {
  const generate = await pipeline("text-generation", TEST_MODEL, { dtype });
  await generate(warmUp.chats.slice(0, 1), { max_new_tokens: 2 });
  const answers = await timeAnswers(async () => {
    const outputs: string[] = [];
    for (let first = 0; first < timed.chats.length; first += batch) {
      const chats = timed.chats.slice(first, first + batch);
      const replies = await generate(chats, { max_new_tokens: NEW_TOKENS, do_sample: false });
      outputs.push(
        ...replies.flat().map(({ generated_text: chat }) => String(chat.at(-1)?.content)),
      );
    }
    return outputs;
  });
  await generate.dispose();
  return answers;
}

export async function pyTorch({ timed }: Workload, batch: number): Promise<Answers> {
  const task = { model: SOURCE_MODEL, prompts: timed.texts, batch, newTokens: NEW_TOKENS };
  return JSON.parse(await python([path.join(import.meta.dirname, "torch_generate.py")], task));
}

async function ggufOf(precision: ExportPrecision): Promise<string> {
  const [whole, quantised] = [path.join(PEERS, "fp32.gguf"), path.join(PEERS, "q4.gguf")];
  if (!existsSync(quantised)) {
    mkdirSync(PEERS, { recursive: true });
    const packages = path.join(PEERS, "gguf");
    await python(["-m", "pip", "install", "--no-deps", "--upgrade", "--target", packages, "gguf"]);
    const writer = path.join(import.meta.dirname, "write_gguf.py");
    await python([writer, SOURCE_MODEL, whole], {}, { PYTHONPATH: packages });
    execFileSync(path.join(LLAMA, "llama-quantize"), [whole, quantised, "Q4_0"], {
      stdio: "ignore",
    });
  }
  return precision === "fp32" ? whole : quantised;
}

/** Its server, with continuous batching over `slots` and its own reuse of prompts. */
export async function llamaCpp(
  { warmUp, timed }: Workload,
  precision: ExportPrecision,
  slots: number,
): Promise<Answers> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const settings = {
    m: await ggufOf(precision),
    np: slots,
    c: slots * 1024,
    t: availableParallelism(),
  };
  const flags = Object.entries(settings).flatMap(([name, value]) => [`-${name}`, String(value)]);
  const command = [path.join(LLAMA, "llama-server"), "--host", "127.0.0.1", "--port", String(port)];
  const server = await startServer(`${url}/health`, [...command, ...flags]);
  const limit = pLimit(slots);
  async function ask(prompt: string, n_predict: number): Promise<string> {
    const body = JSON.stringify({ prompt, n_predict, temperature: 0, cache_prompt: true });
    return JSON.parse(await fetchOk(`${url}/completion`, { method: "POST", body })).content;
  }
  try {
    await Promise.all(warmUp.texts.slice(0, slots).map((text) => ask(text, 2)));
    return await timeAnswers(() =>
      Promise.all(timed.texts.map((text) => limit(ask, text, NEW_TOKENS))),
    );
  } finally {
    await kill(server);
  }
}
