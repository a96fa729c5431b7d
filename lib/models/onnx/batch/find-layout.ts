import type { PreTrainedModel } from "@huggingface/transformers";
import { Decoder } from "../decoder.ts";
import { feedRows, LAYOUTS, type Layout } from "./feed-rows.ts";
import { RowCache, roundedUp } from "./row-cache.ts";

/** Of unlike lengths. The last token of each goes in as a batch. */
const PROMPTS = [
  [311, 402, 523, 614, 745, 856, 967],
  [523, 311, 614],
];
/** Of the scores' spread. At q4, rounding alone gave up to 0.06, and a wrong layout at least 0.35. */
const TOLERANCE = 0.15;

function isClose(scores: Float32Array, expected: Float32Array): boolean {
  const mean = expected.reduce((sum, score) => sum + score, 0) / expected.length;
  const spread = expected.reduce((sum, score) => sum + (score - mean) ** 2, 0);
  const error = expected.reduce((sum, score, at) => sum + (score - (scores[at] ?? 0)) ** 2, 0);
  return error <= spread * TOLERANCE ** 2;
}

async function scoreAsBatch(network: PreTrainedModel, layout: Layout): Promise<Float32Array[]> {
  const cache = new RowCache(network, PROMPTS.length, PROMPTS.length * roundedUp(1));
  for (const [first, prompt] of PROMPTS.entries()) {
    await feedRows(network, layout, cache, { first, tokens: [prompt.slice(0, -1)], kept: 1 });
  }
  const tokens = PROMPTS.map((prompt) => prompt.slice(-1));
  return feedRows(network, layout, cache, { first: 0, tokens, kept: 1 });
}

/**
 * A graph does not say how it reads its mask, and a wrong guess gives wrong tokens with no error.
 * So each layout is tried against one sequence at a time. `null` if none gives the same scores.
 */
export async function findLayout(network: PreTrainedModel): Promise<Layout | null> {
  // A window counts places in the cache, and shows only on prompts longer than these.
  const config = network.config as { sliding_window?: unknown; use_sliding_window?: boolean };
  if (config.sliding_window && config.use_sliding_window !== false) return null;
  const decoder = new Decoder(network);
  const expected: Float32Array[] = [];
  for (const prompt of PROMPTS) {
    await decoder.start(prompt.slice(0, -1));
    expected.push(await decoder.next(prompt.at(-1) as number));
  }
  decoder.forget();
  for (const layout of LAYOUTS) {
    // A graph with other inputs, or with a 16-bit cache, refuses to run.
    const rows = await scoreAsBatch(network, layout).catch(() => null);
    if (rows?.every((scores, row) => isClose(scores, expected[row] as Float32Array))) return layout;
  }
  return null;
}
