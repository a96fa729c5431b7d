import { quote } from "../faults.ts";

/** These can only mean gold, whereas `answer` may be what was taken out of the model's reply. */
const GOLD_NAMES = [
  "gold",
  "gold_answer",
  "correct_answer",
  "expected_answer",
  "ground_truth",
  "true_answer",
];

/** Other names for each field, from the likeliest group down. Only gold names outrank its own. */
const SYNONYMS = {
  story: [["story_text", "narrative"], ["context", "passage"], ["scenario"]],
  question: [["question_text"], ["query"]],
  answer: [GOLD_NAMES, ["target"]],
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

export const FIELDS = Object.keys(SYNONYMS) as Field[];

const MEANINGS = new Map(
  FIELDS.flatMap((field) =>
    [[field], ...SYNONYMS[field]].flatMap((names, rank) =>
      names.map(
        (name) =>
          [columnKey(name), { field, rank: GOLD_NAMES.includes(name) ? -1 : rank }] as const,
      ),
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

/** Those of the names that could hold a field, the likeliest first. */
export function namesFor(field: Field, names: string[]): string[] {
  return names.filter((name) => isKnownColumn(name, [field])).sort((a, b) => rankOf(a) - rankOf(b));
}

export function rankOf(name: string): number {
  return MEANINGS.get(columnKey(name))?.rank ?? 0;
}

export function goldOverAnswer(gold: string, answer: string): string {
  return `Column ${quote(gold)} was read as the gold answer. ${quote(answer)} may be the model's, and is metadata.`;
}

/** A name is shown only if it can be pasted into a shell as it is. */
export function mapFlag(field: Field, column = ""): string {
  return `--map ${field}=${/^[\w.-]{1,40}$/.test(column) ? column : "COLUMN"}`;
}

/** "modelOutput_2" has "model" and "output". */
export function wordsOfColumn(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);
}
