import { Command, Option } from "commander";
import { parseRequest } from "#lib/schema/errors.ts";
import { Preset } from "#lib/schema/generation.ts";
import { ArmName, MethodComparisonRequest } from "#lib/schema/training/method-comparison.ts";
import { Machine } from "#lib/schema/training/training.ts";
import { compareMethods } from "#lib/server/method-comparison/compare-methods.ts";
import { getMethodResults } from "#lib/server/method-comparison/comparison-results.ts";
import { requireTrainerPython } from "#lib/server/python/run-module.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { resolveModel } from "#lib/server/training/start-training.ts";
import { toNumber } from "../options/common.ts";
import { sharedTrainingOptions } from "../options/train-options.ts";
import { interruption, printResult, progressPrinter, writeData } from "../terminal.ts";
import { describeMethods } from "../text/methods.ts";
import { chooseDataset } from "./run.ts";

interface Options {
  arms?: ArmName[];
  trainOnly?: boolean;
  json?: boolean;
}

async function compare(options: Options): Promise<void> {
  const given = parseRequest(MethodComparisonRequest, options);
  const machine = parseRequest(Machine, options);
  await requireTrainerPython(machine);
  const hooks = { signal: interruption(), onProgress: progressPrinter() };
  const benchmarks: string[] = [];
  for (const source of given.benchmarks) benchmarks.push(await chooseDataset(source, hooks.signal));
  const work = {
    request: { ...given, model: resolveModel(given.model), benchmarks },
    machine,
    trainOnly: options.trainOnly ?? false,
    arms: options.arms ?? ArmName.options,
  };
  const id = await compareMethods(currentStore(), work, hooks);
  const comparison = await getMethodResults(currentStore().read, id);
  if (options.json) await writeData(`${JSON.stringify(comparison)}\n`);
  else printResult(describeMethods(comparison));
}

export function compareMethodsCommand(): Command {
  const command = new Command("compare-methods")
    .description("train and test direct prompting, SFT and GRPO; the same command resumes it")
    .requiredOption("--model <model>", "a Hugging Face id or a folder")
    .option("--benchmarks <id-or-file...>", "test sets, beside held-out generated stories")
    .option("--stories <n>", "how many to generate (default: 1000)", toNumber)
    .addOption(
      new Option("--story-preset <name>", "the kind of story (default: classic)").choices(
        Preset.options,
      ),
    )
    .option("--test-items <n>", "questions from each test set (default: 100)", toNumber)
    .option("--sft-steps <n>", "for SFT and both warm starts (default: 60)", toNumber)
    .option("--sft-batch <n>", "their questions a step (default: 8)", toNumber)
    .option("--sft-learning-rate <rate>", "their learning rate", toNumber)
    .addOption(new Option("--arms <name...>", "only these, for now").choices(ArmName.options))
    .option("--train-only", "leave the test sets unseen, while you choose settings");
  return sharedTrainingOptions(command).action(compare);
}
