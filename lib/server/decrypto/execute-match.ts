import { deal } from "#lib/generate/decrypto/game.ts";
import { DECRYPTO_PROMPT_VERSION } from "#lib/generate/decrypto/moves.ts";
import type { Call } from "#lib/schema/call.ts";
import { ALLOWED_COLUMN, REVEALED_COLUMN } from "#lib/schema/decrypto.ts";
import type { Row } from "#lib/schema/row.ts";
import type { RunSettings } from "#lib/schema/run.ts";
import { auditDataset } from "#lib/server/datasets/audit.ts";
import { findDataset } from "#lib/server/datasets/stored-dataset.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { refuseChange } from "#lib/server/runs/execute-run.ts";
import { openRunWriter } from "#lib/server/runs/run-writer.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import { prepareItem } from "#lib/server/store/items.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { toRow, traceBatches } from "#lib/server/traces/stored-trace.ts";
import { playMatch } from "#lib/strategies/decrypto/play-match.ts";
import { sampleSeed } from "#lib/strategies/sample-seed.ts";
import { type Players, withPlayers } from "./open-players.ts";
import type { MatchPlan } from "./start-match.ts";

async function storedCalls(db: Db, runId: string): Promise<Call[]> {
  const calls: Call[] = [];
  for await (const batch of traceBatches(db, runId)) {
    calls.push(...batch.flatMap((trace) => toRow(trace).calls));
  }
  return calls;
}

async function listInDataset(
  tx: Db,
  id: string,
  position: number,
  row: Row,
  storyCount: number,
): Promise<void> {
  // These tell of this match's players, and would be false of another model on the same positions.
  const { [ALLOWED_COLUMN]: _allowed, [REVEALED_COLUMN]: _revealed, ...metadata } = row.metadata;
  const contentJson = JSON.stringify({ sourceId: null, metadata });
  const itemId = prepareItem(row).item.id;
  await tx.datasetRow.create({ data: { datasetId: id, position, itemId, contentJson } });
  await tx.dataset.update({ where: { id }, data: { itemCount: position + 1, storyCount } });
}

/** Plays the games from their start, and asks only for the moves that are not stored. */
export async function executeMatch(
  store: Store,
  job: StoredJob,
  hooks: WorkHooks,
): Promise<undefined> {
  const plan: MatchPlan = JSON.parse(job.requestJson);
  const { games, tests, seed } = plan;
  const run = await store.read.run.findUniqueOrThrow({ where: { id: job.runId ?? "" } });
  const settings: RunSettings = JSON.parse(run.settingsJson ?? "null");
  if (settings.promptVersion !== DECRYPTO_PROMPT_VERSION) refuseChange("game's wording");
  const deals =
    plan.recorded?.deals ??
    Array.from({ length: games }, (_, game) => deal(sampleSeed(seed, game, 0)));
  const writer = await openRunWriter(store, run, hooks.signal);
  const stories = new Set<string>();
  let moves = 0;

  async function play(players: Players): Promise<void> {
    async function onMove(row: Row, game: number): Promise<void> {
      hooks.signal.throwIfAborted();
      hooks.onProgress({ activity: "Playing", done: game - 1, total: games, unit: "games" });
      stories.add(row.story);
      const position = moves++;
      if (position < writer.stored) return;
      const facts = Object.entries(players).map(([role, player]) => [role, player.facts]);
      const decrypto = { games, tests, players: Object.fromEntries(facts) };
      const settingsJson = JSON.stringify({ ...settings, items: moves, decrypto });
      await writer.add(position, row, { settingsJson }, (tx) =>
        listInDataset(tx, run.datasetId, position, row, stories.size),
      );
    }
    const { encoder = null, decoder, interceptor } = players;
    const stored = await storedCalls(store.read, run.id);
    await playMatch(deals, { encoder, decoder, interceptor, tests, seed, stored, onMove });
  }

  try {
    await withPlayers(plan, settings.decrypto?.players ?? {}, hooks, play);
  } finally {
    await writer.close();
    await auditDataset(store, await findDataset(store.read, run.datasetId), () => {});
  }
}
