import { existsSync } from "node:fs";
import path from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { ExportPrecision, type ExportRecord } from "#lib/schema/training/exported-model.ts";
import { modelsFolder, offerExport } from "#lib/server/models/exported-models.ts";
import { exportModel } from "#lib/server/python/export-model.ts";
import { SHORT_ID } from "#lib/server/store/ids.ts";
import { currentStore } from "#lib/server/store/store.ts";
import {
  type Checkpoint,
  checkpointInFolder,
  checkpointOfTraining,
  exportCheckpoint,
} from "#lib/server/training/export-checkpoint.ts";
import { toWholeNumber } from "../options/common.ts";
import { interruption, printResult, progressPrinter } from "../terminal.ts";

interface Options {
  out?: string;
  precision?: ExportPrecision[];
  step?: number;
  questions: number;
}

function findCheckpoint(model: string, options: Options): Promise<Checkpoint | null> {
  const isTraining = SHORT_ID.test(model) && !existsSync(model);
  return isTraining
    ? checkpointOfTraining(currentStore().read, model, options)
    : checkpointInFolder(model);
}

async function exportAndOffer(model: string, options: Options, command: Command): Promise<void> {
  // Stopping Python first, instead of exiting at once, lets the unfinished files be removed.
  const hooks = { signal: interruption(), onProgress: progressPrinter() };
  const checkpoint = await findCheckpoint(model, options);
  const trained = checkpoint?.trained;
  if (options.step !== undefined && trained?.step !== options.step) {
    command.error("error: --step goes with a training's id");
  }
  const out =
    options.out ??
    (trained &&
      path.join(modelsFolder(), `${path.basename(trained.training)}-step-${trained.step}`));
  if (!out) command.error("error: required option '--out <dir>' not specified");

  const target = { out, precisions: options.precision ?? ExportPrecision.options };
  const record = await (checkpoint
    ? exportCheckpoint(checkpoint, target, hooks)
    : exportModel({ model, ...target, signal: hooks.signal }));
  await offerExport(out);
  printResult(summarise(record, out));
}

export function exportModelCommand(): Command {
  return new Command("export-model")
    .description("convert a trained or a Hugging Face model to ONNX, so that tomscope can run it")
    .argument("<model>", "a training's id, a Hugging Face id, or a folder with safetensors weights")
    .option(
      "--out <dir>",
      "a new folder, an empty one, or an earlier export; a training needs none",
    )
    .option("--precision <names>", "fp32, q4 or fp32,q4 (default: both)", addPrecisions)
    .option("--step <n>", "which checkpoint of a training (default: the latest)", toWholeNumber)
    .option("--questions <n>", "a training's held-out questions to check with", toWholeNumber, 20)
    .action(exportAndOffer);
}

function addPrecisions(names: string, earlier: ExportPrecision[] = []): ExportPrecision[] {
  const parsed = ExportPrecision.array().safeParse(names.split(","));
  if (!parsed.success) throw new InvalidArgumentError("Choose fp32, q4 or fp32,q4.");
  return [...earlier, ...parsed.data];
}

function summarise(record: ExportRecord, out: string): string {
  const agreements = Object.entries(record.precisions).map(
    ([precision, { sameTokens, tokens, sameAnswers, prompts }]) =>
      `  ${precision}: same as PyTorch on ${sameTokens} of ${tokens} tokens ` +
      `and ${sameAnswers} of ${prompts} whole answers`,
  );
  const onQuestions = Object.entries(record.onQuestions ?? {}).map(
    ([precision, { questions, sameAnswers, sameOutputs }]) =>
      `  ${precision}, in the app: PyTorch's answer on ${sameAnswers} of ${questions} ` +
      `held-out questions, and its whole output on ${sameOutputs}`,
  );
  return [`Exported ${record.source} to ${out}`, ...agreements, ...onQuestions].join("\n");
}
