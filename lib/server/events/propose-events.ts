import type { Model } from "#lib/models/model.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { GivenEvents, ProposalRequest } from "#lib/schema/given-events.ts";
import { TASK_COLUMN } from "#lib/schema/item.ts";
import type { Job } from "#lib/schema/job.ts";
import { type Endpoint, Sampling } from "#lib/schema/model.ts";
import { NEEDS_RECHECK, queueRecheck, recheckOutdated } from "#lib/server/checking/recheck.ts";
import { datasetRows, findDataset } from "#lib/server/datasets/stored-dataset.ts";
import {
  type ChosenModel,
  chooseModel,
  queueJob,
  type RepeatableJob,
  withModel,
  workThrough,
} from "#lib/server/jobs/model-job.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { findEndpoint } from "#lib/server/models/endpoints.ts";
import { unlessRefused } from "#lib/server/runs/run-answers.ts";
import type { Job as StoredJob } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { analyseStory } from "#lib/story/analyse-item.ts";
import { readEvents } from "#lib/story/given/notation.ts";
import { isWithinLimits } from "#lib/story/read/read-story.ts";
import { respondentOf } from "#lib/strategies/answer-item.ts";
import { EVENTS_PROMPT_VERSION, listEvents } from "#lib/strategies/prompts/list-events.ts";
import { conversationTurns, storyUnits } from "#lib/text/turns.ts";
import { refuse, requireUnread } from "./edit-events.ts";
import { findEvents, proposalsJobId, saveEvents } from "./stored-events.ts";

function isProse(story: string): boolean {
  return isWithinLimits(story) && !analyseStory(story).world && !conversationTurns(story);
}

export async function planProposals(
  db: Db,
  request: ProposalRequest,
  endpoint: Endpoint | null,
): Promise<RepeatableJob> {
  const { dataset, story } = request;
  if (story === undefined) await findDataset(db, dataset ?? "");
  else if (await requireUnread(db, story)) refuse("This story has events. Remove them first.");
  else if (!isProse(story)) refuse("A conversation's comings and goings are read without a model.");
  const id = proposalsJobId(request);
  return { id, kind: "events", title: "Propose events", plan: chooseModel(request, endpoint) };
}

export function queueProposals(store: Store, request: ProposalRequest): Promise<Job> {
  return store.write(async (tx) =>
    queueJob(tx, await planProposals(tx, request, await findEndpoint(tx, request.endpoint))),
  );
}

/** The limit counts stories that have events too, so that a resumed job ends where it would have. */
async function storiesToDo(db: Db, { dataset, story, limit }: ProposalRequest): Promise<string[]> {
  if (story !== undefined) return [story];
  const needsEvents = new Map<string, boolean>();
  for await (const row of datasetRows(db, dataset ?? "")) {
    if (needsEvents.size === limit) break;
    if (needsEvents.has(row.story) || TASK_COLUMN in row.metadata) continue;
    if (isProse(row.story)) needsEvents.set(row.story, !row.events);
  }
  return [...needsEvents].flatMap(([text, isNeeded]) => (isNeeded ? text : []));
}

async function propose(
  story: string,
  model: Model,
  sampling: Sampling,
  signal: AbortSignal,
): Promise<GivenEvents> {
  const { output } = await listEvents(story, respondentOf({ model, sampling, seed: 0, signal }));
  const lines = readEvents(output, storyUnits(story).length);
  if (lines.length === 0) {
    const message = `${model.facts.model} listed no event that could be read. Try a larger model.`;
    throw new TomscopeError("prompt-refused", message);
  }
  return {
    origin: "model",
    lines,
    proposal: { facts: model.facts, promptVersion: EVENTS_PROMPT_VERSION, output },
    updatedAt: new Date().toISOString(),
  };
}

/** Each story's events are on disk as soon as they are written. None that it has are replaced. */
export async function executeProposals(
  store: Store,
  job: StoredJob,
  hooks: WorkHooks,
): Promise<undefined> {
  const plan: ChosenModel<ProposalRequest> = JSON.parse(job.requestJson);
  const stories = await storiesToDo(store.read, plan.request);
  const sampling = Sampling.parse(plan.request);

  function proposeAll(model: Model): Promise<void> {
    const attempt = unlessRefused(stories.length, model);
    return workThrough(
      stories,
      model,
      hooks,
      ["Proposing events", "stories"],
      async (story, signal) => {
        const events = await attempt(() => propose(story, model, sampling, signal));
        await store.write(async (tx) => {
          if (events && !(await findEvents(tx, story))) await saveEvents(tx, story, events);
        });
      },
    );
  }

  try {
    if (stories.length > 0) await withModel(store, plan, hooks, proposeAll);
    await recheckOutdated(store, hooks, NEEDS_RECHECK);
  } catch (error) {
    await store.write(queueRecheck);
    throw error;
  }
}
