import { sum } from "#lib/lists/sums.ts";
import { listNames } from "../faults.ts";
import type { OpenedFile } from "../format.ts";
import { decodeConversation, joinParts, readPrompt } from "../logs/messages.ts";
import type { Reading } from "../logs/records.ts";
import { type Fields, without } from "../logs/values.ts";
import type { Source } from "../source.ts";
import { withMessagesParsed } from "../table/chat-cells.ts";
import { isKnownColumn } from "../table/columns.ts";
import { numberIn, openTrainingLog, type TrainingLog } from "./training-log.ts";

const DESCRIBES_ITEM = /(?:^|_)(?:id|idx|index|order|depth|type|tokens)$/i;

const TRL: TrainingLog = {
  format: "trl",
  fileName: /^completions_\d+\.parquet$/,
  recognises: (columns) =>
    ["step", "prompt", "completion"].every((name) => columns.includes(name)) &&
    columns.some((name) => name === "advantage" || name.includes("reward")),
  read(fields, reading) {
    const names = rewardColumns(fields);
    const scores = names.map((name) => numberIn(fields[name]));
    if (names.length > 0) {
      reading.notices.add(
        `TRL logs no weights, so "reward" is the plain sum of ${listNames(names)}.`,
      );
    }
    const given = scores.filter((score) => score !== null);
    return {
      prompt: readPrompt(withMessagesParsed(fields.prompt), reading),
      output: completionText(withMessagesParsed(fields.completion), reading),
      groupId: null,
      reward: given.length > 0 ? sum(given) : null,
      rewards: Object.fromEntries(names.map((name, index) => [name, scores[index] ?? null])),
      rest: without(fields, ["prompt", "completion", ...names]),
    };
  },
};

/** The table that GRPOTrainer writes with `log_completions`. */
export function openTrl(source: Source): Promise<OpenedFile | null> {
  return openTrainingLog(source, TRL);
}

/** Reward functions and extra columns are not told apart, so any column of numbers may be either. */
function rewardColumns(fields: Fields): string[] {
  const names = Object.keys(fields);
  return names.slice(names.indexOf("completion") + 1).filter((name) => {
    const value = fields[name];
    const isScore = value === null || value === "" || numberIn(value) !== null;
    if (!isScore || name === "advantage") return false;
    if (name.includes("reward")) return true;
    // Gold is logged as text, even where it is a number.
    if (isKnownColumn(name)) return typeof value === "number" && isKnownColumn(name, ["answer"]);
    return !DESCRIBES_ITEM.test(name);
  });
}

/** Newer versions log a list of messages, which holds the tools' turns too. */
function completionText(completion: unknown, reading: Reading): string {
  const turns = decodeConversation(completion, reading);
  if (!Array.isArray(turns)) return String(turns ?? "");
  const written = readPrompt(turns, reading).filter(({ role }) => role === "assistant");
  return joinParts(written.map(({ content }) => content));
}
