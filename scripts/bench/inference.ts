// Greedy answers to five questions a story, here and by three other runners of the same model.
import { openModel } from "#lib/models/open-model.ts";
import type { Message } from "#lib/schema/call.ts";
import type { ExportPrecision } from "#lib/schema/training/exported-model.ts";
import { App } from "#lib/testing/app.ts";
import { TEST_MODEL } from "#lib/testing/test-model.ts";
import type { Measurement } from "./parts/measurement.ts";
import { shown } from "./parts/timing.ts";
import {
  type Answers,
  makeWorkload,
  NEW_TOKENS,
  QUESTIONS_PER_STORY,
  timeAnswers,
  type Workload,
} from "./parts/workload.ts";
import { hasLlama, llamaCpp, pyTorch, stockPipeline } from "./peers/generators.ts";

const TARGET_OVER_STOCK = 3;
const LLAMA_SLOTS = [QUESTIONS_PER_STORY, 16];
const TORCH_BATCH = 20;

async function ours({ warmUp, timed }: Workload, precision: ExportPrecision): Promise<Answers> {
  const choice = { model: TEST_MODEL, device: "cpu", precision } as const;
  const model = await openModel(choice, { endpoint: null, cacheDirectory: "" });
  async function ask(messages: Message[], maxTokens: number): Promise<string> {
    const sampling = { temperature: 0, topP: 1, maxTokens };
    return (await model.generate({ messages, prefill: null, stopAfter: [], sampling, seed: 0 }))
      .output;
  }
  await ask(warmUp.chats[0] ?? [], 2);
  const answers = await timeAnswers(() =>
    Promise.all(timed.chats.map((chat) => ask(chat, NEW_TOKENS))),
  );
  await model.close();
  return answers;
}

export async function measure(): Promise<Measurement> {
  const app = new App();
  const workload = await makeWorkload(app).finally(() => app.dispose());
  const lines: string[] = [];
  const met: boolean[] = [];

  for (const precision of ["fp32", "q4"] as const) {
    const own = await ours(workload, precision);
    const count = own.outputs.length;
    lines.push(`${precision}, tomscope: ${count} answers in ${shown(own.seconds)} s`);

    function compare(
      name: string,
      { seconds, outputs }: Answers,
    ): { ratio: number; isSame: boolean } {
      const same = outputs.filter((output, at) => output.trim() === own.outputs[at]?.trim()).length;
      const ratio = seconds / own.seconds;
      lines.push(
        `${precision}, ${name}: ${shown(seconds)} s, ${ratio.toFixed(2)} times as long, ${same} of ${count} the same`,
      );
      return { ratio, isSame: same === count };
    }

    const stock = compare("stock pipeline", await stockPipeline(workload, precision, 1));
    met.push(stock.ratio >= TARGET_OVER_STOCK);
    if (precision === "fp32") {
      const batched = compare(
        "stock pipeline, a story at a time",
        await stockPipeline(workload, precision, QUESTIONS_PER_STORY),
      );
      const torch = compare(
        `PyTorch, batches of ${TORCH_BATCH}`,
        await pyTorch(workload, TORCH_BATCH),
      );
      met.push(stock.isSame, batched.ratio >= TARGET_OVER_STOCK, torch.ratio > 1);
    }
    for (const slots of hasLlama ? LLAMA_SLOTS : []) {
      compare(`llama.cpp, ${slots} slots`, await llamaCpp(workload, precision, slots));
    }
  }
  if (!hasLlama) lines.push("llama.cpp was not measured: LLAMA_CPP_BIN is not set.");
  return { summary: ["", ...lines].join("\n  "), meetsTarget: met.every(Boolean) };
}
