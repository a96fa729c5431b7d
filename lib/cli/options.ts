import path from "node:path";
import { InvalidArgumentError, Option } from "commander";
import type { InputFile } from "#lib/formats/format.ts";

export function toNumber(text: string): number {
  const value = Number(text);
  if (text.trim() === "" || !Number.isFinite(value))
    throw new InvalidArgumentError("Give a number.");
  return value;
}

export function runsOption(): Option {
  return new Option("--run <id>", "only this run; may be repeated")
    .argParser((id, earlier: string[]) => [...earlier, id])
    .default([], "all");
}

export function encodingOption(): Option {
  return new Option("--encoding <name>", "for text that is not UTF-8, such as windows-1252");
}

export function inputFile(file: string, encoding?: string): InputFile {
  return { path: file, name: path.basename(file), encoding };
}
