import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import path from "node:path";
import type { Message } from "#lib/schema/call.ts";
import { byName } from "#lib/schema/files/given-files.ts";
import { givenBeside, locationOf } from "../companions.ts";
import { badFile, type Place, unlessRefused } from "../faults.ts";
import type { FileRow, InputFile, OpenedFile } from "../format.ts";
import { quietly } from "../format.ts";
import { callFor } from "../logs/calls.ts";
import { logRow, openedLog } from "../logs/log-row.ts";
import type { Reading } from "../logs/records.ts";
import { type Fields, nameOf } from "../logs/values.ts";
import { Notices } from "../notices.ts";
import { Source } from "../source.ts";
import type { Table } from "../table/table.ts";

/** One sampled output, as a trainer logged it. */
interface LoggedRollout {
  prompt: Message[];
  output: string;
  target?: unknown;
  /** What the trainer calls the group, if anything. The prompt and the step always count too. */
  groupId: string | null;
  reward: number | null;
  rewards: Record<string, number | null>;
  /** The record's other columns. */
  rest: Fields;
}

/** A trainer that writes a file for each step. */
export interface TrainingLog {
  format: string;
  fileName: RegExp;
  recognises(columns: string[]): boolean;
  /** The columns come in the file's order. */
  read(fields: Fields, reading: Reading): LoggedRollout;
}

/** A cell's number, also where a table holds only text. NaN has become `null` by now. */
export function numberIn(value: unknown): number | null {
  const isWritten = typeof value === "string" && value.trim() !== "";
  const number = isWritten ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : null;
}

/** The steps that are given together from one folder form one run. */
export async function openTrainingLog(
  source: Source,
  log: TrainingLog,
): Promise<OpenedFile | null> {
  if (!log.recognises((await source.table()).columns)) return null;
  const companions = await otherSteps(source.file, log);
  const files = [source.file, ...companions].sort(byName);
  const name = companions.length > 0 ? trainingName(source) : source.stem;
  const notices = new Notices();

  async function* readRows(): AsyncGenerator<FileRow> {
    const { size } = await stat(source.file.path);
    for (const [done, file] of files.entries()) {
      const own = files.length === 1 ? file : quietly(file);
      for await (const record of (await tableOf(own)).records(own, notices)) {
        const place = files.length === 1 ? record.place : withFileName(record.place);
        const row = rolloutRow(Object.fromEntries(record.cells), log, source, { place, notices });
        yield { ...row, runName: nameOf(row.metadata.run) ?? row.model ?? name };
      }
      // Progress is counted in the bytes of the file that leads.
      source.file.onBytes?.(Math.round((size * (done + 1)) / files.length));
    }
  }

  return { ...openedLog(log.format, name, readRows(), notices), companions };
}

async function tableOf(file: InputFile): Promise<Table> {
  return (await Source.open(file)).table();
}

function withFileName({ file, spot }: Place): Place {
  return { file, spot: `${spot} of ${path.basename(file.name)}` };
}

function rolloutRow(fields: Fields, log: TrainingLog, source: Source, reading: Reading): FileRow {
  const step = numberIn(fields.step);
  if (step === null) throw badFile(reading.place, 'its "step" is not a number. Mend or remove it.');
  const { prompt, output, target, groupId, reward, rewards, rest } = log.read(fields, reading);
  const { step: _step, advantage, model, ...others } = rest;
  const call = callFor(prompt, output, null);
  const digest = createHash("sha256")
    .update(JSON.stringify([groupId, prompt]))
    .digest("hex");
  const results = { step, group: `${step}-${digest.slice(0, 8)}`, reward, ...rewards };
  const entry = {
    prompt: call.messages,
    fields: others,
    target,
    calls: [call],
    model: nameOf(model),
    sourceId: null,
    results: { ...results, advantage: numberIn(advantage) },
  };
  const row = logRow(entry, source, reading);
  return { ...row, metadata: { ...row.metadata, rewards } };
}

async function otherSteps(file: InputFile, log: TrainingLog): Promise<InputFile[]> {
  const isStep = ({ name }: InputFile): boolean => log.fileName.test(path.basename(name));
  const steps: InputFile[] = [];
  for (const other of isStep(file) ? givenBeside(file).filter(isStep) : []) {
    if (await isLogOf(other, log)) steps.push(other);
  }
  return steps.sort(byName);
}

/** A file that cannot be opened is left to be refused on its own, so that the other steps import. */
async function isLogOf(file: InputFile, log: TrainingLog): Promise<boolean> {
  const table = await unlessRefused(() => tableOf(file));
  return table !== undefined && log.recognises(table.columns);
}

/** The folder's name. TRL calls each one `completions`, so its parent says more. */
function trainingName({ file }: Source): string {
  const folders = locationOf(file).split("/").slice(0, -1);
  return folders.findLast((name) => name !== "completions" && name !== "") ?? "Rollouts";
}
