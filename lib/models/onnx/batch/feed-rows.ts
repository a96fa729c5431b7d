import { type PreTrainedModel, Tensor } from "@huggingface/transformers";
import type { RowCache } from "./row-cache.ts";

/**
 * Where a graph puts new tokens. `appended`: after the whole cache, whose unused places the mask
 * hides. `packed`: straight after each row's own entries, which it counts from the mask.
 */
export const LAYOUTS = ["appended", "packed"] as const;
export type Layout = (typeof LAYOUTS)[number];

export interface Feed {
  first: number;
  /** For each row from `first` on, as many tokens as for the others. */
  tokens: number[][];
  /** Of how many last tokens the scores are wanted. */
  kept: number;
}

/** A failure reaches the caller. ONNX Runtime would print it as well. */
const SILENTLY = { logSeverityLevel: 4 };

function integers(rows: number[][]): Tensor {
  const shape = [rows.length, rows[0]?.length ?? 0];
  return new Tensor("int64", BigInt64Array.from(rows.flat(), BigInt), shape);
}

function maskOf(lengths: number[], count: number, capacity: number, layout: Layout): Tensor {
  const width = (layout === "appended" ? capacity : Math.max(...lengths)) + count;
  const mask = new BigInt64Array(lengths.length * width);
  for (const [row, length] of lengths.entries()) {
    const start = row * width;
    const firstNew = start + (layout === "appended" ? capacity : length);
    mask.fill(1n, start, start + length).fill(1n, firstNew, firstNew + count);
  }
  return new Tensor("int64", mask, [lengths.length, width]);
}

/** Adds tokens to adjacent rows in one pass, and returns each row's scores. */
export async function feedRows(
  network: PreTrainedModel,
  layout: Layout,
  cache: RowCache,
  { first, tokens, kept }: Feed,
): Promise<Float32Array[]> {
  const count = tokens[0]?.length ?? 0;
  const lengths = tokens.map((_, index) => cache.row(first + index).length);
  const positions = lengths.map((length) => Array.from({ length: count }, (_, at) => length + at));
  const inputs: Record<string, Tensor> = {
    input_ids: integers(tokens),
    attention_mask: maskOf(lengths, count, cache.capacity, layout),
    position_ids: integers(positions),
    num_logits_to_keep: new Tensor("int64", [BigInt(kept)], []),
    ...cache.inputs(first, tokens.length),
  };
  const session = network.sessions.model;
  const feeds = session.inputNames.map((name: string) => [name, inputs[name]?.ort_tensor]);
  const outputs = await session.run(Object.fromEntries(feeds), SILENTLY);

  cache.append(first, count, outputs, (row, outputLength) =>
    layout === "appended" ? outputLength - count : row.length,
  );
  const { data, dims } = outputs.logits as { data: Float32Array; dims: [number, number, number] };
  const [, scored, vocabulary] = dims;
  return tokens.map((_, row) => {
    const end = (row + 1) * scored;
    return data.subarray((end - kept) * vocabulary, end * vocabulary);
  });
}
