import { execFileSync } from "node:child_process";
import { trainerPython } from "#lib/server/python/run-module.ts";
import { TEST_MODEL } from "./test-model.ts";

const SAVE_RANDOM_QWEN = `
import sys, torch, transformers
tokenizer = transformers.AutoTokenizer.from_pretrained(sys.argv[1])
torch.manual_seed(0)
config = transformers.Qwen2Config(
    vocab_size=len(tokenizer), hidden_size=128, intermediate_size=256, num_hidden_layers=2,
    num_attention_heads=4, num_key_value_heads=2, initializer_range=0.2,
)
transformers.Qwen2ForCausalLM(config).save_pretrained(sys.argv[2])
tokenizer.save_pretrained(sys.argv[2])
`;

/** Two layers. Its scores are nearly level, so fp32 follows PyTorch and four bits cannot. */
export async function saveRandomModel(folder: string): Promise<void> {
  const { python, env } = await trainerPython({ vllm: false });
  execFileSync(python, ["-c", SAVE_RANDOM_QWEN, TEST_MODEL, folder], {
    env: { ...process.env, ...env },
    stdio: "pipe",
  });
}
