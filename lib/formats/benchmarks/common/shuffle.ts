import { createHash } from "node:crypto";
import type { FileRow, InputFile, OpenedFile } from "#lib/formats/format.ts";
import { sortedBy } from "#lib/lists/sorted-by.ts";

/** For a file that lists the right option first, where position alone would give the answer. */
export function withShuffledOptions(
  opened: OpenedFile,
  { seed = 0 }: InputFile,
  applies: (row: FileRow) => boolean = () => true,
): OpenedFile {
  async function* readRows(): AsyncGenerator<FileRow> {
    for await (const row of opened.rows) yield applies(row) ? shuffled(row, seed) : row;
  }

  opened.notices.push(
    `The options were shuffled with seed ${seed}, since their order in the file would give the answer away. Choose another order with --seed.`,
  );
  const { name } = opened.dataset;
  return {
    ...opened,
    dataset: { ...opened.dataset, name: seed === 0 ? name : `${name} · seed ${seed}` },
    rows: readRows(),
    circumstances: [...(opened.circumstances ?? []), seed],
  };
}

/** Sorting by a hash makes the order the same wherever the row stands, and in whichever file. */
function shuffled(row: FileRow, seed: number): FileRow {
  if (row.choices === null) return row;
  const rankOf = (option: string): string =>
    createHash("sha256")
      .update(JSON.stringify([seed, row.story, row.question, option]))
      .digest("hex");
  return { ...row, choices: sortedBy(row.choices, rankOf) };
}
