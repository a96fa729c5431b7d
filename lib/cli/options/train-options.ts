import type { Command } from "commander";
import { toNumber } from "./common.ts";

/** The flags that one training and a comparison share. */
export function sharedTrainingOptions(command: Command): Command {
  return command
    .option("--steps <n>", "updates of the weights (default: 100)", toNumber)
    .option("--batch <n>", "questions a step (default: 8 for SFT, 2 for GRPO)", toNumber)
    .option("--group <n>", "GRPO's outputs for each question (default: 8)", toNumber)
    .option(
      "--learning-rate <rate>",
      "the size of each update (default: by method, and LoRA or full)",
      toNumber,
    )
    .option("--lora-rank <n>", "0 trains all the weights (default: 16)", toNumber)
    .option("--temperature <t>", "for GRPO's sampling (default: 1)", toNumber)
    .option("--max-tokens <n>", "the longest output (default: 256)", toNumber)
    .option("--seed <n>", "fixes the order of questions and the sampling (default: 0)", toNumber)
    .option("--validation-items <n>", "held-out questions to answer (default: 100)", toNumber)
    .option("--validate-every <steps>", "how often they are answered (default: 25)", toNumber)
    .option("--processes <n>", "one for each GPU, through Accelerate (default: 1)", toNumber)
    .option("--cpu", "leave any GPU alone")
    .option("--vllm", "sample with vLLM, on NVIDIA GPUs")
    .option("--json", "print the result as JSON");
}
