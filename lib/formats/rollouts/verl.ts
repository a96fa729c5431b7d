import type { OpenedFile } from "../format.ts";
import { isObject } from "../json/parse-json.ts";
import { namesOf } from "../logs/log-item.ts";
import { readPrompt } from "../logs/messages.ts";
import { nameOf, without } from "../logs/values.ts";
import type { Source } from "../source.ts";
import { numberIn, openTrainingLog, type TrainingLog } from "./training-log.ts";

/** The newer trainer follows the prompt's id with the rollout's number and the output's. */
const ROLLOUT_NUMBERS = /_\d+_\d+$/;
const NO_PART = /^(?:step|score|reward|advantage|gts|uid)$|(?:^|_)(?:id|idx|index|order)$/i;

const VERL: TrainingLog = {
  format: "verl",
  fileName: /^\d+\.jsonl$/,
  recognises: (columns) =>
    ["input", "output", "score", "step"].every((name) => columns.includes(name)),
  read(fields, reading) {
    const parts = Object.entries(fields).flatMap(([name, value]) =>
      typeof value === "number" && !NO_PART.test(name) ? [[name, value] as const] : [],
    );
    const rewards = Object.fromEntries(parts);
    const { gts } = fields;
    const target = isObject(gts) ? gts[namesOf(gts, "answer")[0] ?? ""] : gts;
    const used = ["input", "output", "reward", ...Object.keys(rewards)];
    return {
      prompt: readPrompt(fields.input, reading),
      output: String(fields.output ?? ""),
      target,
      groupId: nameOf(fields.uid)?.replace(ROLLOUT_NUMBERS, "") ?? null,
      reward: numberIn(fields.score),
      rewards,
      rest: without(fields, isObject(gts) ? used : [...used, "gts"]),
    };
  },
};

/** What verl dumps under `rollout_data_dir` and `validation_data_dir`. */
export function openVerl(source: Source): Promise<OpenedFile | null> {
  return openTrainingLog(source, VERL);
}
