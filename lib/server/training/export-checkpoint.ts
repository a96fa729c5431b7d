import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import type { ExportPrecision, ExportRecord } from "#lib/schema/training/exported-model.ts";
import { TRAINED_FILE, Trained } from "#lib/schema/training/trained.ts";
import { Answered } from "#lib/schema/training/training-work.ts";
import { withDraftFolder } from "#lib/server/draft-folder.ts";
import { findJob, type WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { exportModel, saveExportRecord, writeExport } from "#lib/server/python/export-model.ts";
import { runRelayed } from "#lib/server/python/relay.ts";
import type { Db } from "#lib/server/store/store.ts";
import { agreeOnQuestions, type CheckQuestions, checkQuestions } from "./export-agreement.ts";
import { findTraining, settingsOf, type TrainingJob, trainedOf } from "./stored-training.ts";
import { weightsAt } from "./weights.ts";

/** Weights that tomscope trained, wherever they lie. */
export interface Checkpoint {
  model: string;
  adapter: string | null;
  trained: Trained;
  /** `null` on a machine whose store does not hold the training. */
  check: CheckQuestions | null;
}

/** A stored training at a step, which by default is that of its latest checkpoint. */
export async function checkpointOfTraining(
  db: Db,
  id: string,
  { step, questions }: { step?: number; questions: number },
): Promise<Checkpoint> {
  const training = await findTraining(db, id);
  const settings = settingsOf(training);
  const { model }: TrainingJob = JSON.parse((await findJob(db, id)).requestJson);
  const chosen = step ?? training.checkpoint;
  return {
    ...weightsAt(id, settings, model, chosen),
    trained: trainedOf(training, chosen),
    check: await checkQuestions(db, settings, questions),
  };
}

async function readJson(folder: string, name: string): Promise<unknown> {
  const file = path.join(folder, name);
  return existsSync(file) ? JSON.parse(await readFile(file, "utf8")) : null;
}

const AdapterConfig = z.object({ base_model_name_or_path: z.string() });

/** `null` for any other model's folder or id. */
export async function checkpointInFolder(folder: string): Promise<Checkpoint | null> {
  const trained = Trained.safeParse(await readJson(folder, TRAINED_FILE)).data;
  const base = AdapterConfig.safeParse(await readJson(folder, "adapter_config.json")).data;
  if (!trained) return null;
  const weights = base
    ? { model: base.base_model_name_or_path, adapter: folder }
    : { model: folder, adapter: null };
  return { ...weights, trained, check: null };
}

function checkpointName({ name, step }: Trained): string {
  return `${name} · step ${step}`;
}

async function merge(checkpoint: Checkpoint, out: string, hooks: WorkHooks): Promise<Answered[]> {
  const { model, adapter, check } = checkpoint;
  const prompts = check?.prompts ?? [];
  const answered: Answered[] = [];
  const report = (): void =>
    hooks.onProgress({
      activity: "Merging, and answering with PyTorch",
      done: answered.length,
      total: prompts.length || null,
      unit: "traces",
    });
  const relayed = {
    work: () => ({ model, adapter, out, prompts, maxTokens: check?.settings.maxTokens }),
    answers(body: unknown): void {
      answered.push(...Answered.array().parse(body));
      report();
    },
  };
  report();
  const machine = { processes: 1, cpu: true, vllm: false };
  await runRelayed({ module: "merge", relayed, machine, signal: hooks.signal });
  return answered;
}

/** Merges a checkpoint, exports it, and holds the app's answers with it against PyTorch's. */
export function exportCheckpoint(
  checkpoint: Checkpoint,
  target: { out: string; precisions: readonly ExportPrecision[] },
  hooks: WorkHooks,
): Promise<ExportRecord> {
  const { trained, check } = checkpoint;
  const about = {
    source: checkpointName(trained),
    revision: `${trained.training}@${trained.step}`,
    trained,
  };
  const request = { ...target, model: checkpoint.model, signal: hooks.signal };

  const write = (folder: string): Promise<ExportRecord> =>
    withDraftFolder(path.join(folder, "merged"), async (merged) => {
      const reference = await merge(checkpoint, merged, hooks);
      const record = { ...(await writeExport(folder, { ...request, model: merged })), ...about };
      if (!check) return record;
      // The app reads from it how the model is to be asked.
      await saveExportRecord(folder, record);
      const onQuestions: ExportRecord["onQuestions"] = {};
      for (const precision of new Set(target.precisions)) {
        onQuestions[precision] = await agreeOnQuestions(
          { folder, precision, check, reference },
          hooks,
        );
      }
      return { ...record, onQuestions };
    });

  return exportModel({ ...request, write });
}
