import { openModel } from "#lib/models/open-model.ts";
import type { Call } from "#lib/schema/call.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Row } from "#lib/schema/row.ts";
import type { ExportPrecision, QuestionAgreement } from "#lib/schema/training/exported-model.ts";
import type { TrainingSettings } from "#lib/schema/training/training.ts";
import type { Answered, Asked } from "#lib/schema/training/training-work.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { cacheDirectory } from "#lib/server/paths.ts";
import type { Db } from "#lib/server/store/store.ts";
import { answerItem } from "#lib/strategies/answer-item.ts";
import { findStrategy } from "#lib/strategies/registry.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { chooseQuestions } from "./examples.ts";
import { readPositions, splitRows } from "./splits.ts";

const LEAST_SAME_ANSWERS_AT_FP32 = 0.98;

export interface CheckQuestions {
  settings: TrainingSettings;
  prompts: Asked[];
  rows: Row[];
}

export async function checkQuestions(
  db: Db,
  settings: TrainingSettings,
  wanted: number,
): Promise<CheckQuestions | null> {
  if (wanted === 0) return null;
  const dataset = settings.validation ?? settings.dataset;
  const { validation } = await splitRows(db, settings);
  const prompts = await chooseQuestions(db, settings, { dataset, rows: validation, wanted });
  const rows = await readPositions(
    db,
    dataset,
    prompts.map(({ row }) => row),
  );
  return { settings, prompts, rows };
}

/** The app stops after the answer, and PyTorch only at the end of the turn. */
function upToAnswer(output: string): string {
  return output.split("</answer>", 1).join().trimEnd();
}

interface Trial {
  folder: string;
  precision: ExportPrecision;
  check: CheckQuestions;
  /** PyTorch's answers, in the order of the questions. */
  reference: Answered[];
}

/** Asks the export just as a run would, so that the tokenizer and the prompt are tested too. */
export async function agreeOnQuestions(
  { folder, precision, check: { settings, rows }, reference }: Trial,
  { signal, onProgress }: WorkHooks,
): Promise<QuestionAgreement> {
  const model = await openModel(
    { model: folder, device: "cpu", precision },
    { endpoint: null, cacheDirectory: cacheDirectory(), signal },
  );
  const sampling = { temperature: 0, topP: 1, maxTokens: settings.maxTokens };
  const asking = { model, strategy: findStrategy(settings.strategy), sampling, seed: 0, signal };
  const agreement = { questions: rows.length, sameAnswers: 0, sameOutputs: 0 };
  try {
    for (const [done, row] of rows.entries()) {
      onProgress({
        activity: `Answering at ${precision}`,
        done,
        total: rows.length,
        unit: "traces",
      });
      const [call] = (await answerItem(row, asking)) as [Call];
      const [own, theirs] = [call.output, reference[done]?.output ?? ""].map(upToAnswer);
      const answerIn = (output = ""): string | null =>
        checkRow({ ...row, calls: [{ ...call, output: `${output}</answer>` }] }).modelAnswer;
      if (own === theirs) agreement.sameOutputs += 1;
      if (answerIn(own) === answerIn(theirs)) agreement.sameAnswers += 1;
    }
  } finally {
    await model.close();
  }
  if (precision === "fp32" && agreement.sameAnswers < LEAST_SAME_ANSWERS_AT_FP32 * rows.length) {
    throw new TomscopeError(
      "model-failed",
      `At fp32 the export gives PyTorch's answer on only ${agreement.sameAnswers} of ${rows.length} questions, so nothing was exported. Run the checkpoint behind an OpenAI-compatible server instead.`,
    );
  }
  return agreement;
}
