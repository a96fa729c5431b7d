import { twinsOf } from "#lib/generate/twins/twins-of.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { ORIGINAL_TWIN, TWIN_COLUMN } from "#lib/schema/probes/probe-scores.ts";
import type { TwinsScope } from "#lib/schema/probes/story-probe.ts";
import type { Row } from "#lib/schema/row.ts";
import { conventionOf } from "#lib/server/datasets/stored-dataset.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import type { Db } from "#lib/server/store/store.ts";
import {
  findTrace,
  type StoredTrace,
  toRow,
  traceBatches,
} from "#lib/server/traces/stored-trace.ts";

/** Fixed, so that all the runs on a dataset meet the same twins, and can be compared on them. */
const TWINS_SEED = 0;

/** The original, then its twins; or nothing. */
export function familyRows(trace: StoredTrace): Row[] {
  const twins = twinsOf(toRow(trace), {
    seed: TWINS_SEED,
    convention: conventionOf(trace.run.dataset),
  });
  return twins.length < 2 ? [] : twins;
}

/** Each item once, and no twins of twins. */
async function* tracesToTwin(db: Db, runId: string, traceId?: string): AsyncIterable<StoredTrace> {
  if (traceId !== undefined) {
    const trace = await findTrace(db, traceId);
    if (trace.runId !== runId) {
      throw new TomscopeError("not-found", `Run ${runId} has no trace "${traceId}".`);
    }
    yield trace;
    return;
  }
  const met = new Set<string>();
  for await (const batch of traceBatches(db, runId)) {
    for (const trace of batch) {
      const isOriginal = (toRow(trace).metadata[TWIN_COLUMN] ?? ORIGINAL_TWIN) === ORIGINAL_TWIN;
      if (isOriginal && !met.has(trace.itemId)) yield trace;
      met.add(trace.itemId);
    }
  }
}

function toLine({ story, question, answer, choices, metadata }: Row): string {
  return `${JSON.stringify({ story, question, answer, choices, ...metadata })}\n`;
}

/** The twins as JSON Lines, a family at a time. Add `output` to each line, and it imports as a run. */
export async function* twinLines(
  db: Db,
  runId: string,
  scope: TwinsScope,
  afterTrace?: () => void,
): AsyncGenerator<string> {
  const run = await getRun(db, runId);
  let families = 0;
  for await (const trace of tracesToTwin(db, runId, scope.trace)) {
    const rows = familyRows(trace);
    afterTrace?.();
    if (rows.length === 0) continue;
    yield rows.map(toLine).join("");
    families += 1;
    if (families === scope.limit) return;
  }
  if (families > 0) return;
  throw new TomscopeError(
    "conflict",
    `No twins can be made for "${run.name}": the engine must read a story and its question. Open a trace to see what stopped it.`,
  );
}

/** The same lines, but a run with no twins fails before the first of them, and so writes no file. */
export async function twinsFile(
  db: Db,
  runId: string,
  scope: TwinsScope,
): Promise<AsyncIterable<string>> {
  const lines = twinLines(db, runId, scope);
  const first = await lines.next();
  async function* whole(): AsyncIterable<string> {
    yield first.value;
    yield* lines;
  }
  return whole();
}
