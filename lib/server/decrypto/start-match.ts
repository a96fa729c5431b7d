import path from "node:path";
import type { Deal } from "#lib/generate/decrypto/game.ts";
import { DECRYPTO_PROMPT_VERSION } from "#lib/generate/decrypto/moves.ts";
import { type MatchRequest, type PlayerChoice, RecordedTurn, Role } from "#lib/schema/decrypto.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import { type Endpoint, Sampling } from "#lib/schema/model.ts";
import type { Run } from "#lib/schema/run.ts";
import { datasetRows, findDataset, termsOf } from "#lib/server/datasets/stored-dataset.ts";
import {
  type ChosenModel,
  chooseModel,
  queueJob,
  type RepeatableJob,
} from "#lib/server/jobs/model-job.ts";
import { findEndpoint } from "#lib/server/models/endpoints.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import { runColumns } from "#lib/server/runs/stored-run.ts";
import { plainText } from "#lib/server/store/bulk.ts";
import { randomId } from "#lib/server/store/ids.ts";
import type { Db, Store } from "#lib/server/store/store.ts";

/** A job holds this. It may name a local folder, so it is never exported. */
export interface MatchPlan extends Omit<MatchRequest, Role> {
  players: Partial<Record<Role, ChosenModel<PlayerChoice>>>;
  /** Copied, so that the match outlives the dataset that they came from. */
  recorded: { dataset: string; deals: Deal[] } | null;
}

const OWN_TERMS = {
  credit: "tomscope",
  licence: "MIT",
  training: "allowed",
  republishing: "allowed",
};

async function recordedDeals(db: Db, datasetId: string): Promise<Deal[]> {
  const { name } = await findDataset(db, datasetId);
  const deals = new Map<string, Deal>();
  for await (const row of datasetRows(db, datasetId)) {
    const { data } = RecordedTurn.safeParse(row);
    if (!data) continue;
    const { family, keywords, hints } = data.metadata;
    const turns = [...(deals.get(family)?.turns ?? []), { code: data.answer, hints }];
    deals.set(family, { keywords, turns });
  }
  if (deals.size > 0) return [...deals.values()];
  throw new TomscopeError("invalid-request", `${name} holds no recorded Decrypto games.`);
}

/** `endpoint` is for one that was given by its address, and serves every language model. */
export async function planMatch(
  db: Db,
  request: MatchRequest,
  endpoint?: Endpoint | null,
): Promise<MatchPlan> {
  const { encoder, decoder: _decoder, interceptor: _interceptor, ...rest } = request;
  const players: MatchPlan["players"] = {};
  for (const role of Role.options) {
    const choice = request[role];
    if (choice.kind === "recorded") continue;
    const served =
      choice.kind === "model" ? (endpoint ?? (await findEndpoint(db, choice.endpoint))) : null;
    players[role] = chooseModel(choice, served);
  }
  if (encoder.kind !== "recorded") return { ...rest, players, recorded: null };
  const deals = (await recordedDeals(db, encoder.dataset)).slice(0, request.games);
  return { ...rest, games: deals.length, players, recorded: { dataset: encoder.dataset, deals } };
}

function nameOf({ players }: MatchPlan): string {
  const [encoder, decoder, interceptor] = Role.options.map((role) => {
    const choice = players[role]?.request;
    if (!choice) return "recorded hints";
    return choice.kind === "embedding" ? "embedding" : path.basename(choice.model);
  });
  return `${encoder} to ${decoder}, against ${interceptor}`;
}

export function matchJob(id: string, plan: MatchPlan): RepeatableJob {
  return { id, kind: "decrypto", title: plan.name ?? nameOf(plan), plan, runId: id };
}

/** Play decides what is asked, so a match has a dataset of its own that grows with its run. */
export async function createMatch(tx: Db, plan: MatchPlan): Promise<RepeatableJob> {
  const job = matchJob(randomId(), plan);
  const { id, title: name } = job;
  const terms = plan.recorded ? termsOf(await findDataset(tx, plan.recorded.dataset)) : OWN_TERMS;
  await tx.dataset.create({
    data: { id, name: plainText(`Decrypto · ${name}`), ...terms, staged: false },
  });
  const settings = {
    sampling: Sampling.parse(plan),
    seed: plan.seed,
    samples: 1,
    items: 0,
    promptVersion: DECRYPTO_PROMPT_VERSION,
    facts: null,
    decrypto: { games: plan.games, tests: plan.tests, players: {} },
  };
  const about = { id, name, model: null, strategy: plan.strategy, file: null, datasetId: id };
  const columns = runColumns({ ...about, origin: "generated", settings, itemColumns: new Set() });
  await tx.run.create({ data: { ...columns, staged: false } });
  return job;
}

export async function startMatch(store: Store, request: MatchRequest): Promise<Run> {
  const plan = await planMatch(store.read, request);
  return store.write(async (tx) =>
    getRun(tx, (await queueJob(tx, await createMatch(tx, plan))).id),
  );
}
