import { Tensor } from "@huggingface/transformers";

/** By input name, each [batch, heads, tokens, head size]. Empty before the first token. */
export type KeyValueCache = Record<string, Tensor>;

const TOKEN_AXIS = 2;

/** Hybrid models also carry state that is not keys and values, under names such as `present_conv`. */
export function cacheFromOutputs(outputs: Record<string, Tensor>): KeyValueCache {
  const cache: KeyValueCache = {};
  for (const [name, tensor] of Object.entries(outputs)) {
    if (name.startsWith("present.")) cache[name.replace("present", "past_key_values")] = tensor;
    else if (name.startsWith("present_")) cache[name.replace("present", "past")] = tensor;
  }
  return cache;
}

/**
 * Recurrent state and sliding windows keep no entry per token, so they cannot be wound back. Nor can
 * a cache on the GPU: under Node, ONNX Runtime aborts the process when asked to read one.
 */
export function canTruncate(cache: KeyValueCache, tokenCount: number): boolean {
  return Object.entries(cache).every(
    ([name, { dims, location }]) =>
      location === "cpu" &&
      name.startsWith("past_key_values.") &&
      dims.length === 4 &&
      dims[TOKEN_AXIS] === tokenCount,
  );
}

/** A copy of the entries of the first tokens. */
export function truncated(cache: KeyValueCache, tokenCount: number): KeyValueCache {
  const copy: KeyValueCache = {};
  for (const [name, tensor] of Object.entries(cache)) {
    const [batch, heads, tokens, headSize] = tensor.dims as [number, number, number, number];
    // The numbers are copied unread, so their real width does not matter.
    const source = tensor.data as Float32Array;
    const kept = tokenCount * headSize;
    const data = source.slice(0, batch * heads * kept);
    for (let head = 1; head < batch * heads; head++) {
      const start = head * tokens * headSize;
      data.set(source.subarray(start, start + kept), head * kept);
    }
    copy[name] = new Tensor(tensor.type, data, [batch, heads, tokenCount, headSize]);
  }
  return copy;
}

export function disposeCache(cache: KeyValueCache): void {
  for (const tensor of Object.values(cache)) tensor.dispose();
}
