import { OPTION_LETTERS } from "#lib/text/options.ts";
import { columnKey } from "./columns.ts";

const OPTION_PREFIXES = ["option", "options", "choice", "choices", "opt", "answer", "ans", "选项"];

const LETTERS = [...OPTION_LETTERS.toLowerCase()];

const NUMBERS = Array.from(LETTERS.keys(), String);

/** Each way to name a column an option. `answer_1` is more often one annotator's answer. */
const OPTION_SERIES = [
  ...[...OPTION_PREFIXES, ""].map((prefix) => LETTERS.map((letter) => prefix + letter)),
  ...OPTION_PREFIXES.filter((prefix) => !prefix.startsWith("ans")).flatMap((prefix) =>
    [NUMBERS, NUMBERS.slice(1)].map((numbers) => numbers.map((number) => prefix + number)),
  ),
];

export function findOptionColumns(names: string[]): string[] | undefined {
  const byKey = new Map(names.map((name) => [columnKey(name), name]));
  const series = OPTION_SERIES.find((keys) => keys.slice(0, 2).every((key) => byKey.has(key)));
  const gap = series?.findIndex((key) => !byKey.has(key));
  return series?.slice(0, gap === -1 ? undefined : gap).flatMap((key) => byKey.get(key) ?? []);
}
