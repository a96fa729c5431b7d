import { isDeepStrictEqual } from "node:util";
import { sumBy } from "#lib/lists/sums.ts";
import type { Model } from "#lib/models/model.ts";
import type { Row } from "#lib/schema/row.ts";
import type { RunSettings } from "#lib/schema/run.ts";
import {
  conventionOf,
  findDataset,
  rowBatches,
  toDatasetRow,
} from "#lib/server/datasets/stored-dataset.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { refuseChange, withRunModel } from "#lib/server/runs/execute-run.ts";
import { type Answer, openRequests, runAnswers } from "#lib/server/runs/run-answers.ts";
import { openRunWriter, type RunWriter } from "#lib/server/runs/run-writer.ts";
import type { Job as StoredJob, Run as StoredRun } from "#lib/server/store/generated/client.ts";
import type { Db, Store } from "#lib/server/store/store.ts";
import { storyWithRules } from "#lib/strategies/prompts/given-rules.ts";
import { findStrategy } from "#lib/strategies/registry.ts";
import { armRules, type Handout, type TransferItem } from "./arm-rules.ts";
import { chosenRows, type WrittenRules, writtenRules } from "./producers.ts";
import { shareModel } from "./shared-model.ts";
import { promptVersionsOf, type TransferPlan } from "./start-transfer.ts";
import { armsOf } from "./stored-transfer.ts";

interface Arm {
  run: StoredRun;
  settings: RunSettings;
  handoutFor(item: TransferItem): Handout;
}

interface Work {
  plan: TransferPlan;
  items: TransferItem[];
  arms: Arm[];
}

interface OpenArm extends Arm {
  writer: RunWriter;
  answers: AsyncIterator<Answer>;
}

async function readItems(db: Db, { request, producers }: TransferPlan): Promise<TransferItem[]> {
  const chosen = await chosenRows(db, request.dataset, producers, request.limit);
  const positions = new Set(chosen.map(({ position }) => position));
  const items: TransferItem[] = [];
  for await (const batch of rowBatches(db, request.dataset)) {
    for (const stored of batch.filter(({ position }) => positions.has(position))) {
      const { key, story } = stored.item;
      items.push({ row: toDatasetRow(stored), key, storyKey: story.key });
    }
    if (items.length === positions.size) break;
  }
  return items;
}

async function readWork(db: Db, job: StoredJob): Promise<Work> {
  const plan: TransferPlan = JSON.parse(job.requestJson);
  const items = await readItems(db, plan);
  const keys = items.map(({ key }) => key);
  const written = new Map<string | undefined, Map<string, WrittenRules>>();
  for (const producer of plan.producers) {
    written.set(producer.source.id, await writtenRules(db, producer, keys));
  }
  const convention = conventionOf(await findDataset(db, plan.request.dataset));
  const experiment = { items, convention, seed: plan.request.seed };

  const runs = await db.run.findMany({ where: armsOf(job.id), orderBy: { id: "asc" } });
  const arms = runs.flatMap((run) => {
    const settings: RunSettings = JSON.parse(run.settingsJson ?? "null");
    if (!settings.transfer) return [];
    const { kind, source } = settings.transfer;
    const handoutFor = armRules(kind, written.get(source?.id) ?? new Map(), experiment);
    return { run, settings, handoutFor };
  });
  return { plan, items, arms };
}

async function* rowsWithRules(items: TransferItem[], arm: Arm): AsyncIterable<Row> {
  for (const item of items) {
    const { rules, metadata } = arm.handoutFor(item);
    const { row } = item;
    const story = storyWithRules(row.story, rules);
    yield { ...row, story, metadata: { ...row.metadata, ...metadata } };
  }
}

/** Goes item by item through all arms, so that the backend reads each story once. */
async function storeAnswers(
  store: Store,
  { plan, items, arms }: Work,
  model: Model,
  { signal, onProgress }: WorkHooks,
): Promise<void> {
  const { samples } = plan.request;
  const concurrency = openRequests(model, plan.request.concurrency);
  const strategy = findStrategy(plan.request.strategy);
  const shared = { model: shareModel(model, concurrency), strategy, concurrency, signal };
  const open: OpenArm[] = [];
  for (const arm of arms) {
    const writer = await openRunWriter(store, arm.run, signal);
    const answering = { ...shared, settings: arm.settings, stored: writer.stored };
    const answers = runAnswers(rowsWithRules(items, arm), answering)[Symbol.asyncIterator]();
    open.push({ ...arm, writer, answers });
  }

  const total = items.length * samples * arms.length;
  let done = sumBy(open, ({ writer }) => writer.stored);
  const report = (): void => onProgress({ activity: "Answering", done, total, unit: "traces" });
  report();
  try {
    for (const [index, item] of items.entries()) {
      for (let position = index * samples; position < (index + 1) * samples; position += 1) {
        for (const { writer, answers, settings } of open) {
          if (position < writer.stored) continue;
          const { row }: Answer = (await answers.next()).value;
          // The rules belong to the prompt. The trace keeps the story that the dataset has.
          const answered = { ...row, story: item.row.story };
          const settingsJson = JSON.stringify({ ...settings, facts: model.facts });
          await writer.add(position, answered, { model: model.facts.model, settingsJson });
          done += 1;
          report();
        }
      }
    }
  } finally {
    await Promise.all(open.map(({ answers }) => answers.return?.()));
    for (const { writer } of open) await writer.close();
  }
}

/** Answers whatever an experiment's arms have not yet answered. */
export async function executeTransfer(
  store: Store,
  job: StoredJob,
  hooks: WorkHooks,
): Promise<undefined> {
  hooks.onProgress({ activity: "Reading the rules", done: 0, total: null, unit: "traces" });
  const work = await readWork(store.read, job);
  const { plan, arms } = work;
  if (!isDeepStrictEqual(plan.promptVersions, promptVersionsOf(plan.request.strategy))) {
    refuseChange("prompt");
  }
  const facts = arms[0]?.settings.facts ?? null;
  await withRunModel(store, { plan, facts }, hooks, (model) =>
    storeAnswers(store, work, model, hooks),
  );
}
