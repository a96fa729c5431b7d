import path from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { InputFile } from "#lib/formats/format.ts";
import { parseRequest } from "#lib/schema/errors.ts";
import { ReadingOptions } from "#lib/schema/reading.ts";
import { toColumnMap } from "./map-option.ts";

export type { ReadingOptions };

export function toNumber(text: string): number {
  const value = Number(text);
  if (text.trim() === "" || !Number.isFinite(value))
    throw new InvalidArgumentError("Give a number.");
  return value;
}

export function repeatedOption(flags: string, description: string): Option {
  return new Option(flags, `${description}; may be repeated`)
    .argParser((value, earlier: string[]) => [...earlier, value])
    .default([], "none");
}

export function runsOption(): Option {
  return repeatedOption("--run <id>", "only this run").default([], "all");
}

function encodingOption(): Option {
  return new Option("--encoding <name>", "for text that is not UTF-8, such as windows-1252");
}

function seedOption(): Option {
  return new Option("--seed <n>", "orders the options where a file lists the right one first")
    .argParser(toWholeNumber)
    .default(0);
}

export function toWholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

/** Adds the flags that settle how files are read. */
export function readingOptions(command: Command): Command {
  return command
    .option(
      "--map <field=column>",
      "which column is which, such as story=text,output=reply.text; may be repeated",
      toColumnMap,
    )
    .option("--headerless", "the first row is a record; map columns by number, as in story=1")
    .option("--sheet <name>", "the sheet of a workbook, or the list in a JSON object")
    .option("--delimiter <character>", 'what divides the cells of a CSV file, such as ";" or tab')
    .option("--model <name>", "the model that wrote the outputs, where the file names none")
    .addOption(encodingOption())
    .addOption(seedOption());
}

export function inputFile(file: string, options: ReadingOptions = {}): InputFile {
  return { path: file, name: path.basename(file), ...parseRequest(ReadingOptions, options) };
}
