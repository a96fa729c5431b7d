import type { Item, Metadata } from "#lib/schema/item.ts";
import type { DatasetFacts, FileRow, OpenedFile } from "../format.ts";
import { UNNAMED_MODEL } from "../named-model.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { type Columns, findColumn } from "../table/columns.ts";
import { readRow } from "../table/table-row.ts";
import { familyOfTwins } from "./classic-tables.ts";
import { TERMS } from "./terms.ts";

const OUTPUTS_CREDIT = "Model outputs: Lu, Zhang, Song, Fan and Wang 2025 (ToM-RL).";

/** Each is known by a column that only its files have. */
const DATASETS: { column: string; facts: DatasetFacts; familyOf?: (item: Item) => Metadata }[] = [
  {
    column: "question_order",
    facts: {
      ...TERMS.hiTom,
      name: "Hi-ToM",
      credit: `Stories: ${TERMS.hiTom.credit}. ${OUTPUTS_CREDIT}`,
    },
  },
  {
    column: "chocies",
    familyOf: familyOfTwins,
    facts: {
      ...TERMS.classic,
      name: "Classic false-belief stories",
      credit: `Stories: ${TERMS.classic.credit} ${OUTPUTS_CREDIT}`,
      licence: "Apache-2.0 for the outputs. The stories are third-party, under unclear terms.",
    },
  },
];

const DATASET_PART = /_(?:Hi_ToM|expert_tom)/;
const CHECKPOINT_NAME = new RegExp(`^ckpt_(?:(.+)_)?(\\d+)${DATASET_PART.source}`, "i");
const BASELINE_NAME = new RegExp(`^(.+)${DATASET_PART.source}`, "i");

/** The evaluation files of ToM-RL (Lu et al. 2025): one model's answers in each. */
export async function openTomRlResults(source: Source): Promise<OpenedFile | null> {
  const table = await source.table();
  const column = (name: string): string | undefined => findColumn(table.columns, name);
  if (!["story", "question_old", "model_answer"].every(column)) return null;

  const columns: Columns = {
    story: column("story"),
    question: column("question_old"),
    answer: column("answer"),
    choices: column("choices") ?? column("chocies"),
    output: column("model_answer"),
    id: column("sample_id"),
  };
  // These repeat the question with its options, and the answer without its underscores.
  const repeats = ["question", "answer_old"].flatMap((name) => column(name) ?? []);
  // Only checkpoints have this column, and their prompts ended with the opening tag.
  const isCheckpoint = column("final_answer") !== undefined;
  const prefill = isCheckpoint ? "<think>" : null;
  const { model, runName } = runOf(source.stem);
  const known = DATASETS.find((dataset) => column(dataset.column));
  const notices = new Notices();
  if (model === null && source.file.model === undefined) {
    notices.add("The file's name does not say which model wrote it.");
  }

  async function* readRows(): AsyncGenerator<FileRow> {
    for await (const record of table.records(source.file, notices)) {
      for (const name of repeats) record.cells.delete(name);
      const row = readRow(record, columns, runName, notices);
      const calls = row.calls.map((call) => ({ ...call, prefill }));
      const family = known?.familyOf?.(row);
      const metadata = { ...family, ...row.metadata };
      const itemMetadata = { ...family, ...row.itemMetadata };
      yield {
        ...row,
        calls,
        metadata,
        itemMetadata,
        model,
        strategy: isCheckpoint ? "think" : null,
      };
    }
  }

  return {
    format: "tom-rl-results",
    dataset: known?.facts ?? { name: source.stem, credit: null, licence: null },
    rows: readRows(),
    notices: notices.list,
  };
}

/** The files name their model nowhere but in their own names. */
function runOf(stem: string): { model: string | null; runName: string } {
  const checkpoint = CHECKPOINT_NAME.exec(stem);
  if (checkpoint) {
    const [, base, step] = checkpoint;
    return {
      model: base ? `${base}-GRPO-${step}` : null,
      runName: `${base ?? UNNAMED_MODEL} · GRPO step ${step}`,
    };
  }
  const model = BASELINE_NAME.exec(stem)?.[1] ?? null;
  return { model, runName: model ?? stem };
}
