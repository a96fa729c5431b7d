import { Command, InvalidArgumentError } from "commander";
import { ExportPrecision, type ExportRecord } from "#lib/schema/exported-model.ts";
import { exportModel } from "#lib/server/python/export-model.ts";
import { interruption, printResult } from "./terminal.ts";

interface Options {
  out: string;
  precision?: ExportPrecision[];
}

export function exportModelCommand(): Command {
  return new Command("export-model")
    .description("convert a Hugging Face chat model to ONNX, so that tomscope can run it")
    .argument("<model>", "a Hugging Face id, or a folder with safetensors weights")
    .requiredOption("--out <dir>", "a new folder, an empty one, or an earlier export")
    .option("--precision <names>", "fp32, q4 or fp32,q4 (default: both)", addPrecisions)
    .action(async (model: string, { out, precision = ExportPrecision.options }: Options) => {
      // Stopping Python first, instead of exiting at once, lets the unfinished files be removed.
      const signal = interruption();
      const record = await exportModel({ model, out, precisions: precision, signal });
      printResult(summarise(record, out));
    });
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
  return [`Exported ${record.source} to ${out}`, ...agreements].join("\n");
}
