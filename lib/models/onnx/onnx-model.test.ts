import { AutoModelForCausalLM, AutoTokenizer, pipeline } from "@huggingface/transformers";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import type { GenerationRequest, Model } from "#lib/models/model.ts";
import { openModel } from "#lib/models/open-model.ts";
import type { ModelFacts, Precision, Sampling } from "#lib/schema/model.ts";
import { answerItem } from "#lib/strategies/answer-item.ts";
import { direct } from "#lib/strategies/direct.ts";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { Decoder } from "./decoder.ts";
import { OnnxModel } from "./onnx-model.ts";
import { SingleEngine } from "./single-engine.ts";

const GREEDY: Sampling = { temperature: 0, topP: 1, maxTokens: 12 };
const STORY =
  "Ada and Ben entered the hall.\nThe coin is in the vase.\nBen moved the coin to the drawer.";

function open(precision: Precision): Promise<Model> {
  const choice = { model: TEST_MODEL, device: "cpu", precision } as const;
  return openModel(choice, { endpoint: null, cacheDirectory: "" });
}

function asking(content: string, changes: Partial<GenerationRequest> = {}): GenerationRequest {
  const messages = [{ role: "user", content }];
  return { messages, prefill: null, stopAfter: [], sampling: GREEDY, seed: 0, ...changes };
}

describe.skipIf(!hasTestModel)("with real weights", () => {
  let model: Model;
  beforeAll(async () => {
    model = await open("q4");
  });
  afterAll(() => model.close());

  it("answers a story in the strategy's form", async () => {
    const item = { story: STORY, question: "Where is the coin?", answer: null, choices: null };
    const [call] = await answerItem(item, { model, strategy: direct, sampling: GREEDY, seed: 0 });
    expect(call).toMatchObject({ prefill: "<answer>", finishReason: "stop" });
    expect(call?.output).toMatch(/^[\w ]*(drawer|vase)<\/answer>$/);
  });

  it("gives the stock pipeline's greedy text at fp32, with and without a cached prefix", async () => {
    const ours = await open("fp32");
    const stock = await pipeline("text-generation", TEST_MODEL, { dtype: "fp32" });
    for (const question of ["Retell this story.", "Who moved the coin?"]) {
      const request = asking(`${STORY}\n${question}`);
      const [expected] = await stock(request.messages, { max_new_tokens: 12, do_sample: false });
      const { output } = await ours.generate(request);
      expect(expected?.generated_text.at(-1)).toEqual({ role: "assistant", content: output });
    }
    await Promise.all([ours.close(), stock.dispose()]);
  });

  it("scores a continuation as the sum of its tokens' chances, taken one at a time", async () => {
    const ours = await open("fp32");
    const tokenizer = await AutoTokenizer.from_pretrained(TEST_MODEL);
    const network = await AutoModelForCausalLM.from_pretrained(TEST_MODEL, { dtype: "fp32" });
    const decoder = new Decoder(network);
    const continuations = [" drawer", ` vase. ${STORY} ${STORY}`];
    const context = `${STORY}\nNow the coin is in the`;
    const start = tokenizer.encode(context);
    const expected: number[] = [];
    for (const continuation of continuations) {
      let logits = await decoder.start(start);
      let total = 0;
      for (const token of tokenizer.encode(context + continuation).slice(start.length)) {
        const mass = logits.reduce((sum, logit) => sum + Math.exp(logit), 0);
        total += logits[token] - Math.log(mass);
        logits = await decoder.next(token);
      }
      expected.push(total);
    }
    const scores = await ours.score({ context, continuations });
    expect(scores).toEqual(expected.map((total) => expect.closeTo(total, 2)));
    await Promise.all([ours.close(), network.dispose()]);
  });

  it("samples by its seed alone, even when asked several things at once", async () => {
    const sampling = { temperature: 1.2, topP: 0.95, maxTokens: 8 };
    const [first, other, again] = await Promise.all(
      [1, 2, 1].map((seed) => model.generate(asking("Invent a tale.", { sampling, seed }))),
    );
    expect(again?.output).toBe(first?.output);
    expect(other?.output).not.toBe(first?.output);
    expect(first?.finishReason).toBe("length");
  });

  it("streams characters that span tokens whole", async () => {
    const pieces: string[] = [];
    const request = asking("Repeat: 🔑🔑🔑🔑🔑🔑🔑🔑", { prefill: "🔑🔑🔑", stopAfter: ["🔑🔑"] });
    const { output } = await model.generate(request, { onText: (text) => pieces.push(text) });
    expect(pieces).toEqual(["🔑", "🔑"]);
    expect(output).toBe("🔑🔑");
  });

  it("hears a cancel that comes through the event loop, and works afterwards", async () => {
    const request = asking("Count to fifty.", { prefill: "1, 2, 3," });
    const controller = new AbortController();
    const onText = vi.fn(() => setImmediate(() => controller.abort()));
    const cancelled = model.generate(request, { signal: controller.signal, onText });
    await expect(cancelled).rejects.toMatchObject({ code: "cancelled" });
    expect(onText).toHaveBeenCalledOnce();
    expect((await model.generate(request)).output).toMatch(/^ 4, 5,/);
  });

  it("refuses a prompt that does not fit the context", async () => {
    const call = model.generate(asking("word ".repeat(9000)));
    await expect(call).rejects.toThrow(/is 90\d\d tokens long, .* has room for 8192/);
  });

  it("reuses a shared prefix, and scores to the bit as if nothing had been asked before", async () => {
    const network = await AutoModelForCausalLM.from_pretrained(TEST_MODEL, { dtype: "q4" });
    const forward = vi.spyOn(network, "forward");
    const prompt = Array.from({ length: 96 }, (_, index) => 300 + index);
    const fresh = await new Decoder(network).start(prompt);
    const decoder = new Decoder(network);
    for (const [earlier, chunksLeft] of [
      [[...prompt.slice(0, 40), 7], 2],
      [prompt.slice(0, 63), 2],
      [prompt, 1],
    ] as const) {
      await decoder.start([...earlier]);
      await decoder.next(prompt[earlier.length] ?? 7);
      forward.mockClear();
      expect(await decoder.start(prompt)).toEqual(fresh);
      expect(forward).toHaveBeenCalledTimes(chunksLeft);
    }
    await network.dispose();
  });
});

it.skipIf(!hasTestModel)(
  "ends at any end token of config.json, with no other file to name them",
  async () => {
    const tokenizer = await AutoTokenizer.from_pretrained(TEST_MODEL);
    const network = await AutoModelForCausalLM.from_pretrained(TEST_MODEL, { dtype: "q4" });
    Object.assign(network, { configs: {} });
    Object.assign(network.config, { eos_token_id: [2, ...tokenizer.encode(",")] });
    const ours = new OnnxModel({} as ModelFacts, new SingleEngine(network), tokenizer);
    const call = await ours.generate(asking("Count to fifty.", { prefill: "1, 2, 3," }));
    expect(call).toMatchObject({ output: " 4", finishReason: "stop" });
    await ours.close();
  },
);
