import path from "node:path";
import { findCompanion, givenBeside } from "../companions.ts";
import type { InputFile, OpenedFile } from "../format.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { openedLog } from "./log-row.ts";
import { mentionsKey, readMembers } from "./records.ts";
import { type Fields, fieldsOf, nameOf } from "./values.ts";

const DATE = /\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d(?:\.\d+)?/;
const SAMPLES_NAME = new RegExp(`^samples_(.+?)(?:_${DATE.source})?\\.jsonl?$`);
const RESULTS_NAME = /^results.*\.json$/i;
const MODEL_ARGUMENT = /(?:^|,)\s*(?:pretrained|model)=([^,]+)/;

export interface Results {
  file: InputFile;
  model: string | null;
}

export function taskOf(samples: InputFile): string | null {
  return SAMPLES_NAME.exec(path.basename(samples.name))?.[1] ?? null;
}

/** The results of the same evaluation. Those of another date may be of another model. */
export async function findResults(samples: InputFile): Promise<Results | null> {
  const date = dateOf(samples);
  const couldBeOwn = (other: InputFile): boolean =>
    RESULTS_NAME.test(path.basename(other.name)) && (!date || !dateOf(other));
  const given = givenBeside(samples).filter(couldBeOwn);
  const file =
    (date && findCompanion(samples, `results_${date}.json`)) ||
    (given.length === 1 ? given[0] : findCompanion(samples, "results.json"));
  if (!file) return null;
  const members = await readMembers(file, ["results", "config", "model_name"]);
  const task = taskOf(samples);
  const listsTask = task === null || !date || task in fieldsOf(members.results);
  return "results" in members && listsTask ? { file, model: modelOf(members) } : null;
}

function dateOf(file: InputFile): string | undefined {
  return DATE.exec(path.basename(file.name))?.[0];
}

function modelOf(results: Fields): string | null {
  const { model, model_args: given } = fieldsOf(results.config);
  const { pretrained, model: served } = fieldsOf(given);
  const inText = MODEL_ARGUMENT.exec(nameOf(given) ?? "")?.[1];
  return nameOf(results.model_name) ?? nameOf(pretrained ?? served ?? inText ?? model);
}

/** Results without their samples hold nothing to read, which is worth saying in plain words. */
export async function openLmEvalResults(source: Source): Promise<OpenedFile | null> {
  if (!(await mentionsKey(source, ["group_subtasks", "n-shot"]))) return null;
  const members = await readMembers(source.file, ["results", "n-shot"]);
  if (!("results" in members && "n-shot" in members)) return null;
  const notices = new Notices();
  notices.add(
    "This holds an evaluation's totals and no outputs. Give its samples_….jsonl files, which lm_eval writes with --log_samples.",
  );
  return { ...openedLog("lm-eval-results", source.stem, noRows(), notices), mayBeEmpty: true };
}

async function* noRows(): AsyncGenerator<never> {}
