import { Command, InvalidArgumentError, Option } from "commander";
import { generateFamilies } from "#lib/generate/generate-rows.ts";
import { jsonLine } from "#lib/generate/json-line.ts";
import {
  type GenerateRequest,
  MAX_GENERATED_STORIES,
  Preset,
  Split,
} from "#lib/schema/generation.ts";
import { toWholeNumber } from "../options/common.ts";
import { writeData } from "../terminal.ts";

function toStoryCount(text: string): number {
  const count = toWholeNumber(text);
  if (count < 1 || count > MAX_GENERATED_STORIES)
    throw new InvalidArgumentError(`Give a number from 1 to ${MAX_GENERATED_STORIES}.`);
  return count;
}

export function generateCommand(): Command {
  return new Command("generate")
    .description("print a new dataset as JSON Lines")
    .requiredOption("--stories <n>", "how many original stories; each heads a family", toStoryCount)
    .option("--seed <n>", "the same seed gives the same bytes", toWholeNumber, 0)
    .addOption(
      new Option("--preset <name>", "classic is short Sally-Anne and Smarties stories")
        .choices(Preset.options)
        .default("default"),
    )
    .addOption(new Option("--split <name>", "only stories of this split").choices(Split.options))
    .option("--no-twins", "only the original stories")
    .option("--traces", "add the simulator's rules and steps to each row")
    .action(async (request: GenerateRequest) => {
      for (const rows of generateFamilies(request)) await writeData(rows.map(jsonLine).join(""));
    });
}
