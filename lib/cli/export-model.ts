import { Command, Option } from "commander";
import {
  ExportPrecision,
  type ExportRecord,
  exportModel,
} from "#lib/server/python/export-model.ts";

interface Options {
  out: string;
  precision: ExportPrecision[];
}

export function exportModelCommand(): Command {
  return new Command("export-model")
    .description("convert a Hugging Face chat model to ONNX, so that tomscope can run it")
    .argument("<model>", "a Hugging Face id, or a folder with safetensors weights")
    .requiredOption("--out <dir>", "a new folder, an empty one, or an earlier export")
    .addOption(
      new Option("--precision <names...>", "the forms to write")
        .choices(ExportPrecision.options)
        .default(ExportPrecision.options, "both"),
    )
    .action(async (model: string, { out, precision }: Options) => {
      // Stopping Python first, instead of exiting at once, lets the unfinished files be removed.
      const stop = new AbortController();
      process.once("SIGINT", () => stop.abort()).once("SIGTERM", () => stop.abort());

      const record = await exportModel({ model, out, precisions: precision, signal: stop.signal });
      console.log(summarise(record, out));
    });
}

function summarise(record: ExportRecord, out: string): string {
  const agreements = Object.entries(record.precisions).map(
    ([precision, { sameTokens, tokens, sameAnswers, prompts }]) =>
      `  ${precision}: same as PyTorch on ${sameTokens} of ${tokens} tokens ` +
      `and ${sameAnswers} of ${prompts} whole answers`,
  );
  return [`Exported ${record.source} to ${out}`, ...agreements].join("\n");
}
