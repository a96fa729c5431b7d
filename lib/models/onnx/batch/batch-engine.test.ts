import { AutoModelForCausalLM, type PreTrainedModel } from "@huggingface/transformers";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import type { Engine } from "../engine.ts";
import { SingleEngine } from "../single-engine.ts";
import { BatchEngine } from "./batch-engine.ts";
import { bytesPerToken } from "./row-cache.ts";

const tokensFrom = (first: number, length: number) =>
  Array.from({ length }, (_, index) => first + index);

/** Feeds fixed tokens, and gives the start of every score that it hears. */
async function scoresOf(engine: Engine, prompt: number[], steps: number, signal?: AbortSignal) {
  const heard: number[][] = [];
  const choose = (logits: Float32Array) =>
    heard.push([...logits.subarray(300, 340)]) < steps ? 500 + heard.length : null;
  await engine.generate({ prompt, maxTokens: steps, choose, signal });
  return heard;
}

describe.skipIf(!hasTestModel)("with real weights", () => {
  let network: PreTrainedModel;
  beforeAll(async () => {
    const options = { dtype: "q4", model_file_name: "rows" } as const;
    network = await AutoModelForCausalLM.from_pretrained(TEST_MODEL, options);
  });
  afterAll(() => network.dispose());

  const engineWith = (places: number) =>
    new BatchEngine(network, "appended", places * bytesPerToken(network));

  it("scores to the bit as it would alone, whatever shares its batch or went before", async () => {
    const request = fc.record({
      story: fc.constantFrom(300, 900),
      shared: fc.constantFrom(0, 31, 64, 70),
      own: fc.integer({ min: 1, max: 40 }),
      steps: fc.integer({ min: 1, max: 6 }),
    });
    const requests = fc.sample(request, { seed: 10, numRuns: 20 }).map((one, index) => ({
      prompt: [...tokensFrom(one.story, one.shared), ...tokensFrom(2000 + 50 * index, one.own)],
      steps: one.steps,
    }));
    requests.splice(3, 0, { prompt: tokensFrom(300, 254), steps: 5 });
    const alone = [];
    for (const { prompt, steps } of requests)
      alone.push(await scoresOf(engineWith(64), prompt, steps));
    // With little room, rows wait, move and lose what they held.
    for (const engine of [engineWith(8000), engineWith(400)]) {
      const together = requests.map(({ prompt, steps }) => scoresOf(engine, prompt, steps));
      expect(await Promise.all(together)).toEqual(alone);
    }
  });

  it("reads a shared story once, and drops each row from the batch as it ends", async () => {
    const run = vi.spyOn(network.sessions.model, "run");
    const engine = engineWith(8000);
    const prompts = [1, 2, 3].map((question) => [...tokensFrom(300, 64), question]);
    await Promise.all(prompts.map((prompt, index) => scoresOf(engine, prompt, index + 2)));
    const passes = run.mock.calls.map(([feeds]) => feeds.input_ids.dims.join("×"));
    expect(passes).toEqual(["1×32", "1×32", "1×1", "1×1", "1×1", "3×1", "2×1", "1×1"]);
    run.mockRestore();
  });

  it("lets one request fail or be cancelled without harm to the others", async () => {
    const engine = engineWith(8000);
    const stop = new AbortController();
    function choose(): number {
      if (stop.signal.aborted) throw new Error("Overflow.");
      stop.abort();
      return 7;
    }
    const [cancelled, failed, kept] = await Promise.allSettled([
      scoresOf(engine, [5, 6], 9, stop.signal),
      engine.generate({ prompt: [8, 9], maxTokens: 9, choose }),
      scoresOf(engine, [3, 4], 4),
    ]);
    expect([cancelled.reason.code, failed.reason.message]).toEqual(["cancelled", "Overflow."]);
    expect(kept.value).toEqual(await scoresOf(engineWith(64), [3, 4], 4));
  });

  it("agrees at fp32 with the usual graph, one sequence at a time", async () => {
    const load = (name: string) =>
      AutoModelForCausalLM.from_pretrained(TEST_MODEL, { dtype: "fp32", model_file_name: name });
    const engines = [
      new BatchEngine(await load("rows"), "appended"),
      new SingleEngine(await load("model")),
    ];
    const [ours, usual] = await Promise.all(
      engines.map((engine) => scoresOf(engine, tokensFrom(300, 70), 3)),
    );
    expect(ours.flat()).toEqual(usual.flat().map((score) => expect.closeTo(score, 2)));
    await Promise.all(engines.map((engine) => engine.close()));
  });
});
