import { existsSync } from "node:fs";
import path from "node:path";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Endpoint, ModelFacts } from "#lib/schema/model.ts";
import { ProbeModel, type RunModel } from "#lib/schema/probes/probe.ts";
import { chooseModel } from "#lib/server/jobs/model-job.ts";
import { findEndpoint } from "#lib/server/models/endpoints.ts";
import { getRun } from "#lib/server/runs/list-runs.ts";
import type { RunPlan } from "#lib/server/runs/start-run.ts";
import type { Db } from "#lib/server/store/store.ts";
import { findStrategy, STRATEGIES } from "#lib/strategies/registry.ts";

/** All that `openModel` and a strategy need. It may name a local folder, so it is never exported. */
export interface ModelPlan {
  model: ProbeModel;
  endpoint: Endpoint | null;
  /** What the run recorded, with the revision to load again. `null` for a stand-in. */
  facts: ModelFacts | null;
  /** The user named this model in place of the run's own, and every result must say so. */
  isStandIn: boolean;
}

type Finding = { plan: ModelPlan; reason: null } | { plan: null; reason: string };

function missing(reason: string): Finding {
  return { plan: null, reason };
}

async function findOwnModel(db: Db, runId: string): Promise<Finding> {
  const { origin, settings } = await getRun(db, runId);
  if (settings?.transfer) {
    return missing(
      "This run is part of a transfer experiment, whose prompts probes do not repeat.",
    );
  }
  if (settings?.decrypto) return missing("This run is a game, which has several players.");
  const job = await db.job.findUnique({ where: { runId } });
  if (!job || !settings) {
    const source = origin === "demo" ? "is a recording" : "was imported";
    return missing(`This run ${source}, so its model is not at hand.`);
  }

  const { request, endpoint: used }: RunPlan = JSON.parse(job.requestJson);
  const strategy = STRATEGIES.find(({ name }) => name === request.strategy);
  if (strategy?.promptVersion !== settings.promptVersion) {
    return missing(`This run's prompt is no longer that of a strategy ("${request.strategy}").`);
  }
  if (!used && path.isAbsolute(request.model) && !existsSync(request.model)) {
    return missing(`This run's model was in ${request.model}, and that folder is gone.`);
  }
  // An endpoint given by address was never saved. A saved one may have been put right, or removed.
  const isSaved = used !== null && request.endpoint === used.name;
  const endpoint = isSaved ? await db.endpoint.findUnique({ where: { name: used.name } }) : used;
  if (used && !endpoint) return missing(`This run's endpoint, "${used.name}", has been removed.`);

  const { facts } = settings;
  const model = ProbeModel.parse({
    ...request,
    precision: facts?.precision ?? request.precision,
    device: facts?.device ?? request.device,
  });
  return { plan: { model, endpoint, facts, isStandIn: false }, reason: null };
}

export async function getRunModel(db: Db, runId: string): Promise<RunModel> {
  const { plan, reason } = await findOwnModel(db, runId);
  return { model: plan?.model ?? null, reason };
}

/** `endpoint` is for one that was given by its address. */
export function planStandIn(model: ProbeModel, endpoint: Endpoint | null): ModelPlan {
  findStrategy(model.strategy);
  return { model: chooseModel(model, endpoint).request, endpoint, facts: null, isStandIn: true };
}

/** The model to probe a run with: the stand-in if one is named, else the run's own. */
export async function planModel(db: Db, runId: string, standIn?: ProbeModel): Promise<ModelPlan> {
  if (standIn) return planStandIn(standIn, await findEndpoint(db, standIn.endpoint));
  const { plan, reason } = await findOwnModel(db, runId);
  if (plan) return plan;
  throw new TomscopeError("model-unavailable", `${reason} Name a model to stand for it.`);
}
