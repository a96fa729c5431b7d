import { sortedBy } from "#lib/lists/sorted-by.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Split } from "#lib/schema/generation.ts";
import type { Row } from "#lib/schema/row.ts";
import type { TrainingSettings } from "#lib/schema/training/training.ts";
import { ROWS_PER_READ, readRows, toDatasetRow } from "#lib/server/datasets/stored-dataset.ts";
import { listOf } from "#lib/server/store/bulk.ts";
import { contentId } from "#lib/server/store/ids.ts";
import type { Db } from "#lib/server/store/store.ts";
import { countOf } from "#lib/text/wording.ts";
import { findTraining, settingsOf } from "./stored-training.ts";

const HELD_OUT_EVERY = 10;

/** A dataset's row, without its text. */
export interface Listed {
  position: number;
  itemKey: string;
  storyKey: string;
  /** A story with its twins, which must not be parted. */
  family: string;
  split: string | null;
}

export type Sources = Pick<TrainingSettings, "dataset" | "validation" | "warmStart">;

async function listRows(db: Db, datasetId: string): Promise<Listed[]> {
  const rows = await db.$queryRaw<Listed[]>`
    SELECT r.position, i.key AS itemKey, s.key AS storyKey,
      CAST(coalesce(r.contentJson ->> '$.metadata.family', s.key) AS TEXT) AS family,
      lower(r.contentJson ->> '$.metadata.split') AS split
    FROM DatasetRow r JOIN Item i ON i.id = r.itemId JOIN Story s ON s.id = i.storyId
    WHERE r.datasetId = ${datasetId} ORDER BY r.position`;
  return rows.map((row) => ({ ...row, position: Number(row.position) }));
}

/** The rows of a split, or all of them where the dataset has no such split. */
export async function rowsOfSplit(db: Db, datasetId: string, split: Split): Promise<Listed[]> {
  const rows = await listRows(db, datasetId);
  const own = rows.filter((row) => row.split === split);
  return own.length > 0 ? own : rows;
}

/** The same order on any machine. */
export function shuffled(rows: Listed[], seed: number | string): Listed[] {
  return sortedBy(rows, ({ position }) => contentId(seed, position));
}

export async function splitRows(
  db: Db,
  { dataset, validation }: Sources,
): Promise<{ training: Listed[]; validation: Listed[] }> {
  const rows = await listRows(db, dataset);
  const named = rows.filter(({ split }) => split === "train");
  const training = named.length > 0 ? named : rows.filter(({ split }) => !split);
  if (training.length === 0) {
    throw new TomscopeError(
      "invalid-request",
      'The dataset has a "split" column, and no row of it says "train". Choose another, or import it without that column.',
    );
  }
  if (validation !== undefined) {
    return { training, validation: await rowsOfSplit(db, validation, "validation") };
  }
  const marked = rows.filter(({ split }) => split === "validation");
  if (marked.length > 0) return { training, validation: marked };
  const families = [...new Set(shuffled(training, "held out").map(({ family }) => family))];
  const heldOut = new Set(families.slice(0, Math.ceil(families.length / HELD_OUT_EVERY)));
  return {
    training: training.filter(({ family }) => !heldOut.has(family)),
    validation: training.filter(({ family }) => heldOut.has(family)),
  };
}

/** The stories that a training and its warm starts may have learnt from. */
async function trainedStories(db: Db, sources: Sources): Promise<Set<string>> {
  const { training } = await splitRows(db, sources);
  const earlier = sources.warmStart && settingsOf(await findTraining(db, sources.warmStart));
  const stories = earlier ? await trainedStories(db, earlier) : new Set<string>();
  for (const { storyKey } of training) stories.add(storyKey);
  return stories;
}

export async function refuseSharedStories(
  db: Db,
  sources: Sources,
  evaluation: { name: string; rows: Listed[] },
): Promise<void> {
  const trained = await trainedStories(db, sources);
  const shared = evaluation.rows.filter(({ storyKey }) => trained.has(storyKey));
  const [first] = shared;
  if (!first) return;
  const count = new Set(shared.map(({ storyKey }) => storyKey)).size;
  const stories = countOf(count, "story", "stories");
  const where = sources.warmStart ? "in training or in its warm start" : "in training";
  throw new TomscopeError(
    "invalid-request",
    `${stories} of "${evaluation.name}" would be both evaluated on and used ${where}, first in row ${first.position + 1}. Evaluate on other stories.`,
  );
}

/** By story, so that a copy in another file, or a run on the dataset, is refused too. */
export async function refuseForbidden(db: Db, training: Listed[]): Promise<void> {
  const stories = listOf([...new Set(training.map(({ storyKey }) => storyKey))]);
  const [source] = await db.$queryRaw<{ name: string }[]>`
    SELECT d.name FROM Dataset d JOIN DatasetRow r ON r.datasetId = d.id
    JOIN Item i ON i.id = r.itemId JOIN Story s ON s.id = i.storyId
    WHERE d.training = 'forbidden' AND NOT d.staged AND s.key IN ${stories} LIMIT 1`;
  if (!source) return;
  throw new TomscopeError(
    "forbidden",
    `These stories come from "${source.name}", whose authors forbid training on it. Use it only to evaluate, and train on generated stories.`,
  );
}

/** The rows at these positions, in the given order. */
export async function readPositions(
  db: Db,
  datasetId: string,
  positions: number[],
): Promise<Row[]> {
  const rows = new Map<number, Row>();
  const wanted = [...new Set(positions)];
  for (let start = 0; start < wanted.length; start += ROWS_PER_READ) {
    const position = { in: wanted.slice(start, start + ROWS_PER_READ) };
    for (const stored of await readRows(db, { datasetId, position })) {
      // A reward rests only on events that the engine read itself.
      rows.set(stored.position, { ...toDatasetRow(stored), events: undefined });
    }
  }
  return positions.map((position) => {
    const row = rows.get(position);
    if (row) return row;
    throw new TomscopeError("invalid-request", `The dataset has no row at ${position}.`);
  });
}
