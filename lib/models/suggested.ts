import type { ModelSuggestion } from "#lib/schema/model.ts";

/** ONNX chat models on the Hugging Face Hub. The first is the default. */
export const SUGGESTED_MODELS: ModelSuggestion[] = [
  {
    model: "onnx-community/Qwen2.5-1.5B-Instruct",
    endpoint: null,
    note: "1.5 billion parameters. A balance of reasoning and speed on a laptop.",
  },
  {
    model: "onnx-community/Qwen2.5-0.5B-Instruct",
    endpoint: null,
    note: "0.5 billion parameters. A smaller download and quicker answers.",
  },
  {
    model: "onnx-community/Llama-3.2-3B-Instruct-ONNX",
    endpoint: null,
    note: "3 billion parameters, under the Llama 3.2 licence. Slow without a GPU.",
  },
];
