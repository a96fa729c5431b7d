import { existsSync } from "node:fs";
import { Command, Option } from "commander";
import { parseRequest, TomscopeError } from "#lib/schema/errors.ts";
import { throwUnlessDone } from "#lib/schema/job.ts";
import { RewardPreset, TrainedStrategy } from "#lib/schema/training/reward.ts";
import { PromptStyle } from "#lib/schema/training/trained.ts";
import { Machine, Method, type Training, TrainingRequest } from "#lib/schema/training/training.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { requireTrainerPython } from "#lib/server/python/run-module.ts";
import { currentStore } from "#lib/server/store/store.ts";
import { planTraining, storedPlan } from "#lib/server/training/plan-training.ts";
import { resolveModel } from "#lib/server/training/start-training.ts";
import { trainForServer } from "#lib/server/training/train-for-server.ts";
import { trainHere } from "#lib/server/training/train-here.ts";
import { countOf } from "#lib/text/wording.ts";
import { toNumber } from "../options/common.ts";
import { sharedTrainingOptions } from "../options/train-options.ts";
import { serverAt } from "../server-at.ts";
import { interruption, printNotice, printResult, progressPrinter, writeData } from "../terminal.ts";
import { chooseDataset } from "./run.ts";

interface Options {
  resume?: string;
  url?: string;
  json?: boolean;
}

async function trainOnStore(options: Options, hooks: WorkHooks): Promise<Training> {
  const store = currentStore();
  const machine = parseRequest(Machine, options);
  if (options.resume) {
    return trainHere(store, await storedPlan(store.read, options.resume, machine), hooks);
  }
  const request = parseRequest(TrainingRequest, options);
  const sources = {
    model: resolveModel(request.model),
    dataset: await chooseDataset(request.dataset, hooks.signal),
    validation: request.validation && (await chooseDataset(request.validation, hooks.signal)),
  };
  const plan = await planTraining(store.read, { ...request, ...sources }, machine);
  printNotice(`Training ${plan.id}. Watch it in the app, at /training/${plan.id}`);
  return trainHere(store, plan, hooks);
}

async function trainOnServer(url: string, options: Options, hooks: WorkHooks): Promise<Training> {
  const server = serverAt(url);
  const machine = parseRequest(Machine, options);

  async function start(): Promise<Training> {
    const request = parseRequest(TrainingRequest, options);
    if ([request.dataset, request.validation ?? ""].some(existsSync)) {
      const message = "With --url, give a dataset's id. Import the file into that app first.";
      throw new TomscopeError("invalid-request", message);
    }
    const model = resolveModel(request.model);
    return server.startTraining({ ...request, model, machine, elsewhere: true });
  }

  const training = await (options.resume ? server.getTraining(options.resume) : start());
  if (training.isFinished) return training;
  printNotice(`Training ${training.id}. Watch it at ${new URL(`/training/${training.id}`, url)}`);
  return trainForServer(server, { id: training.id, machine }, hooks);
}

function describe({ id, name, step, seconds, hardware }: Training): string {
  const cost = `${countOf(step, "step")} in ${(seconds / 60).toFixed(1)} min on ${hardware}`;
  return `training ${id}  ${name}, ${cost}\nTo use it in the app: tomscope export-model ${id}`;
}

async function train(options: Options, command: Command): Promise<void> {
  const given = command.opts();
  const missing = ["model", "method", "dataset"].find((name) => given[name] === undefined);
  if (missing && !options.resume) command.error(`error: give --${missing}, or --resume`);
  await requireTrainerPython(parseRequest(Machine, options));
  const hooks = { signal: interruption(), onProgress: progressPrinter() };
  const training = await (options.url
    ? trainOnServer(options.url, options, hooks)
    : trainOnStore(options, hooks));
  if (training.job) throwUnlessDone(training.job);
  if (options.json) await writeData(`${JSON.stringify(training)}\n`);
  else printResult(describe(training));
}

export function trainCommand(): Command {
  const choice = (flags: string, description: string, names: string[]): Option =>
    new Option(flags, description).choices(names);
  const command = new Command("train")
    .description("train a model by SFT or GRPO; the same command resumes it")
    .option("--model <model>", "a Hugging Face id, a folder, or a finished training's id")
    .addOption(choice("--method <name>", "copy examples, or learn from rewards", Method.options))
    .addOption(
      choice("--strategy <name>", "the reply's form (default: rules)", TrainedStrategy.options),
    )
    .option("--dataset <id-or-file>", "a stored dataset, or a file to import first")
    .option(
      "--validation <id-or-file>",
      "held-out questions (default: the dataset's validation split, or a tenth)",
    )
    .option(
      "--learn-from <source>",
      "for SFT: gold, reference (the simulator's traces) or a run's id",
    )
    .addOption(choice("--preset <name>", "the reward (default: process)", RewardPreset.options))
    .addOption(choice("--prompt <style>", "brief has no worked examples", PromptStyle.options))
    .option("--kl <weight>", "keeps GRPO near its start (default: 0)", toNumber)
    .option("--checkpoint-every <steps>", "how often the weights are saved (default: 5)", toNumber)
    .option("--name <name>", "the training's name (default: model, method and strategy)")
    .option("--url <address>", "train here for the app there; TOMSCOPE_TOKEN signs in")
    .addOption(
      new Option("--resume <id>", "take up a stored training, with its own settings").conflicts(
        Object.keys(TrainingRequest.shape),
      ),
    );
  return sharedTrainingOptions(command).action(train);
}
