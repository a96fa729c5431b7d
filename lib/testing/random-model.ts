import { execFileSync } from "node:child_process";
import { trainerPython } from "#lib/server/python/run-module.ts";
import { TEST_MODEL } from "./test-model.ts";

const SAVE_RANDOM_MODEL = `
import gc; gc.disable()
import json, sys, torch, transformers
tokenizer = transformers.AutoTokenizer.from_pretrained(sys.argv[1])
torch.manual_seed(0)
config = transformers.AutoConfig.for_model(
    vocab_size=len(tokenizer), num_hidden_layers=2, num_attention_heads=4, num_key_value_heads=2,
    **json.loads(sys.argv[3]),
)
transformers.AutoModelForCausalLM.from_config(config).save_pretrained(sys.argv[2])
tokenizer.save_pretrained(sys.argv[2])
gc.freeze()
`;

const SHAPES = {
  /** Its scores are nearly level, so fp32 follows PyTorch and four bits cannot. */
  level: { model_type: "qwen2", hidden_size: 128, intermediate_size: 256, initializer_range: 0.2 },
  /** Learns the form of an answer in a few dozen steps. */
  teachable: {
    model_type: "llama",
    hidden_size: 64,
    intermediate_size: 128,
    tie_word_embeddings: true,
  },
};

/** Two layers, with a real tokenizer. */
export async function saveRandomModel(
  folder: string,
  shape: keyof typeof SHAPES = "level",
): Promise<void> {
  const { python, env } = await trainerPython({ vllm: false });
  const args = ["-c", SAVE_RANDOM_MODEL, TEST_MODEL, folder, JSON.stringify(SHAPES[shape])];
  execFileSync(python, args, { env: { ...process.env, ...env }, stdio: "pipe" });
}
