import { badFile, listNames, type Place, quote } from "./faults.ts";
import type { Notices } from "./notices.ts";

/** Other names for each field, from the likeliest group down. Its own name comes before them all. */
const SYNONYMS = {
  story: [["story_text", "narrative"], ["context", "passage"], ["scenario"]],
  question: [["question_text"], ["query"]],
  answer: [
    ["gold", "gold_answer", "correct_answer", "expected_answer", "ground_truth", "true_answer"],
    ["target"],
  ],
  label: [],
  choices: [["options", "answer_choices", "answer_options"]],
  output: [
    ["response", "completion", "generation", "model_output", "model_response", "raw_output"],
    ["model_answer", "prediction"],
  ],
  reasoning: [["reasoning_content"], ["thinking"]],
  model: [["model_name"], ["model_id"]],
  id: [],
  strategy: [],
  run: [["run_name"]],
  prompt: [],
  metadata: [],
} satisfies Record<string, string[][]>;

export type Field = keyof typeof SYNONYMS;

/** The column that holds each field. `options` is for choices that have a column each. */
export type Columns = Partial<Record<Field, string>> & { options?: string[] };

const FIELDS = Object.keys(SYNONYMS) as Field[];
const REQUIRED_FIELDS: Field[] = ["story", "question"];

const MEANINGS = new Map(
  FIELDS.flatMap((field) =>
    [[field], ...SYNONYMS[field]].flatMap((names, rank) =>
      names.map((name) => [columnKey(name), { field, rank }] as const),
    ),
  ),
);

/** Makes "Model Output", "model_output" and "modelOutput" one name. */
export function columnKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

export function findColumn(names: string[], wanted: string): string | undefined {
  return names.find((name) => columnKey(name) === columnKey(wanted));
}

export function isKnownColumn(name: string, fields: Field[] = FIELDS): boolean {
  const meaning = MEANINGS.get(columnKey(name));
  return meaning !== undefined && fields.includes(meaning.field);
}

const OPTION_PREFIXES = ["option", "options", "choice", "choices", "opt", "answer", "ans", "选项"];
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const NUMBERS = Array.from(LETTERS.keys(), String);

/** Each way to name a column an option. `answer_1` is more often one annotator's answer. */
const OPTION_SERIES = [
  ...[...OPTION_PREFIXES, ""].map((prefix) => LETTERS.map((letter) => prefix + letter)),
  ...OPTION_PREFIXES.filter((prefix) => !prefix.startsWith("ans")).flatMap((prefix) =>
    [NUMBERS, NUMBERS.slice(1)].map((numbers) => numbers.map((number) => prefix + number)),
  ),
];

function findOptionColumns(names: string[]): string[] | undefined {
  const byKey = new Map(names.map((name) => [columnKey(name), name]));
  const series = OPTION_SERIES.find((keys) => keys.slice(0, 2).every((key) => byKey.has(key)));
  const gap = series?.findIndex((key) => !byKey.has(key));
  return series?.slice(0, gap === -1 ? undefined : gap).flatMap((key) => byKey.get(key) ?? []);
}

/** Finds the fields among a file's columns, which in JSON can differ from record to record. */
export class ColumnFinder {
  /** A synonym that has lost to a better name stays metadata in records that lack that name. */
  private readonly passedOver = new Set<string>();
  private hasSeenAnswer = false;
  private last?: { names: string[]; columns: Columns };

  constructor(private readonly notices: Notices) {}

  find(names: string[], place: Place): Columns {
    const { last } = this;
    if (last?.names.length === names.length && last.names.every((name, i) => name === names[i])) {
      return last.columns;
    }
    const columns: Columns = {};
    for (const field of FIELDS) {
      if (field === "label" && this.hasSeenAnswer) continue;
      if (field === "reasoning" && !columns.output) continue;
      columns[field] = this.choose(field, names, place);
      this.hasSeenAnswer ||= columns.answer !== undefined;
    }
    if (!columns.choices) columns.options = findOptionColumns(names);
    if (columns.options) {
      this.notices.add(`The options were read from the columns ${listNames(columns.options)}.`);
    }
    const missing = REQUIRED_FIELDS.find((field) => columns[field] === undefined);
    if (missing) {
      throw badFile(
        place,
        `no "${missing}" column. Found: ${listNames(names)}. Name the column that holds the ${missing} "${missing}".`,
      );
    }
    this.last = { names, columns };
    return columns;
  }

  private choose(field: Field, names: string[], place: Place): string | undefined {
    const [best, ...others] = names
      .flatMap((name) => {
        const meaning = MEANINGS.get(columnKey(name));
        const fits = meaning?.field === field && !this.passedOver.has(name);
        return fits ? [{ name, rank: meaning.rank }] : [];
      })
      .sort((a, b) => a.rank - b.rank);
    if (!best) return undefined;
    const [rival] = others;
    if (rival?.rank === best.rank) {
      throw badFile(
        place,
        `both ${quote(best.name)} and ${quote(rival.name)} could be the ${field}. Name the right one, and only that one, "${field}".`,
      );
    }
    for (const { name } of others) this.passedOver.add(name);
    if (rival?.rank === 1) {
      this.notices.add(`Column ${quote(rival.name)} is metadata, since there is "${field}" too.`);
    }
    if (best.rank > 0) this.notices.add(`Column ${quote(best.name)} was read as "${field}".`);
    return best.name;
  }
}
