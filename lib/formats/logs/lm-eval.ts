import type { Message } from "#lib/schema/call.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import type { FileRow, InputFile, OpenedFile } from "../format.ts";
import { quietly } from "../format.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { parseChoices } from "../table/choices.ts";
import { callFor } from "./calls.ts";
import { findResults, taskOf } from "./lm-eval-results.ts";
import { type LogEntry, logRow, noteFailure, openedLog } from "./log-row.ts";
import { readPrompt } from "./messages.ts";
import { firstValue, mentionsKey, type Reading, readLogRecords, requireFields } from "./records.ts";
import { type Fields, fieldsOf, isScalar, listOf, nameOf, without } from "./values.ts";

/** Logs from 2024 do not list their metrics, which are then all the other fields. */
const OWN_NAMES = [
  ...["doc_id", "doc", "target", "arguments", "resps", "filtered_resps", "filter", "metrics"],
  ...["doc_hash", "prompt_hash", "target_hash"],
];
const NO_FILTER = "none";
const MAX_EXTRACT_LENGTH = 200;

type Common = Pick<LogEntry, "fields" | "prompt" | "sourceId" | "model">;

/** The samples that lm-evaluation-harness writes with `--log_samples`. */
export async function openLmEval(source: Source): Promise<OpenedFile | null> {
  const { file } = source;
  if (!(await mentionsKey(source, ["doc_id", "gen_args_0"]))) return null;
  const first = fieldsOf(await firstValue(readLogRecords(quietly(file))));
  if (!("doc" in first && Array.isArray(first.resps))) return null;

  const results = await findResults(file);
  const model = results?.model ?? null;
  const notices = new Notices();
  if (model === null && file.model === undefined) {
    notices.add(
      "The model's name is only in the results_….json of the same date. Give that too, or name the model. The flag is --model.",
    );
  }
  const rows = readRows(source, { model, firstFilter: filterOf(first) }, notices);
  const opened = openedLog("lm-eval", taskOf(file) ?? source.stem, rows, notices);
  return { ...opened, companions: results ? [results.file] : [] };
}

/** A document has a line for each filter. They share its outputs, and so make one row. */
async function* readRows(
  source: Source,
  { model, firstFilter }: { model: string | null; firstFilter: string },
  notices: Notices,
): AsyncGenerator<FileRow> {
  const laterGrades = await gradesOfOtherFilters(quietly(source.file), firstFilter);
  for await (const record of readLogRecords(source.file, notices)) {
    const sample = requireFields(record);
    const key = documentKey(sample);
    if (filterOf(sample) !== firstFilter && !laterGrades.has(key)) continue;
    const grades = { ...gradesOf(sample), ...laterGrades.get(key) };
    laterGrades.delete(key);
    const reading = { place: record.place, notices };
    for (const entry of readSample(sample, model, grades, reading)) {
      yield logRow(entry, source, reading);
    }
  }
}

async function gradesOfOtherFilters(file: InputFile, first: string): Promise<Map<string, Fields>> {
  const grades = new Map<string, Fields>();
  for await (const record of readLogRecords(file)) {
    const sample = requireFields(record);
    if (filterOf(sample) === first) continue;
    const key = documentKey(sample);
    grades.set(key, { ...grades.get(key), ...gradesOf(sample) });
  }
  return grades;
}

function filterOf(sample: Fields): string {
  return nameOf(sample.filter) ?? NO_FILTER;
}

function documentKey({ doc_id, prompt_hash }: Fields): string {
  return JSON.stringify([doc_id, prompt_hash]);
}

function gradesOf(sample: Fields): Fields {
  const filter = filterOf(sample);
  const suffix = filter === NO_FILTER ? "" : `.${filter}`;
  // Metrics such as F1 hold a pair for each document, which means something only in the sum.
  const scores = Object.entries(without(sample, OWN_NAMES)).filter(([, value]) => isScalar(value));
  const extract = nameOf(listOf(sample.filtered_resps)[0]);
  const isTelling = suffix !== "" && extract !== null && extract.length <= MAX_EXTRACT_LENGTH;
  return Object.fromEntries([
    ...scores.map(([name, value]) => [`score.${name}${suffix}`, value]),
    ...(isTelling ? [[`extracted${suffix}`, extract]] : []),
  ]);
}

function readSample(
  sample: Fields,
  model: string | null,
  grades: Fields,
  reading: Reading,
): LogEntry[] {
  const requests = valuesOf(sample.arguments).map(valuesOf);
  const responses = listOf(sample.resps).map((one) => (Array.isArray(one) ? one : [one]));
  const prompt = promptOf(requests[0]?.[0], reading);
  const common = { fields: fieldsOf(sample.doc), prompt, model, sourceId: nameOf(sample.doc_id) };
  const target = targetOf(sample.target);
  const [repeats = []] = responses;
  const isPerplexity =
    requests[0]?.length === 1 && Number.isFinite(Number(nameOf(repeats[0]) ?? "?"));
  if (Array.isArray(repeats[0]) || isPerplexity) {
    const entry = likelihoodEntry({ ...common, target }, requests, responses, reading);
    return [{ ...entry, results: { ...entry.results, ...grades } }];
  }

  const outputs = repeats.filter(isScalar).map(String);
  if (outputs.length === 0) {
    noteFailure(reading);
    return [{ ...common, target, calls: [], results: {} }];
  }
  const isRepeated = outputs.length > 1;
  if (isRepeated) {
    reading.notices.add("Each repeat is a trace. The document's scores are kept on the first.");
  }
  return outputs.map((output, index) => ({
    ...common,
    target,
    calls: [callFor(prompt, output, null)],
    results: { ...(index === 0 && grades), repeat: isRepeated ? index + 1 : null },
  }));
}

/** Older logs have lists where newer ones have `gen_args_0`, `arg_0` and so on. */
function valuesOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  const fields = fieldsOf(value);
  const names = Object.keys(fields).sort(compareNaturally);
  return names.map((name) => fields[name]);
}

/** Chat models get a list whose one element is the messages, written out as JSON. */
function promptOf(argument: unknown, reading: Reading): Message[] {
  const [only, ...others] = listOf(argument);
  return readPrompt(typeof only === "string" && others.length === 0 ? only : argument, reading);
}

/** The target is always text, so that a list of them comes as Python prints it. */
function targetOf(target: unknown): unknown {
  const isList = typeof target === "string" && /^\[["']/.test(target);
  return (isList && parseChoices(target)) || target;
}

/** The model wrote nothing here: it gave each option a likelihood. So there is no call to show. */
function likelihoodEntry(
  known: Common & { target: unknown },
  requests: unknown[][],
  responses: unknown[][],
  { notices }: Reading,
): LogEntry {
  notices.add(
    "In a likelihood task the model writes nothing, so there are no traces. It is read as a dataset, with the likeliest option and the scores as metadata.",
  );
  // Some metrics score the options again, without the context.
  const context = JSON.stringify(requests[0]?.[0]);
  const scored = requests.flatMap(([asked, option], index) => {
    const likelihood = Number([responses[index]?.[0]].flat()[0]);
    return JSON.stringify(asked) === context ? [{ option: nameOf(option) ?? "", likelihood }] : [];
  });
  const options = scored.length > 1 ? scored.map(({ option }) => option) : [];
  const areLetters = options.every((option) => /^\(?[A-Z]\)?$/.test(option));
  const position = /^\d+$/.test(String(known.target)) ? Number(known.target) : -1;
  const [likeliest] = scored.toSorted((first, second) => second.likelihood - first.likelihood);
  return {
    ...known,
    choices: areLetters ? null : options,
    target: options[position] ?? known.target,
    calls: [],
    results: {
      scored_model: known.model,
      likeliest_option: options.length > 0 ? likeliest?.option : null,
      log_likelihoods: scored.map(({ likelihood }) =>
        Number.isFinite(likelihood) ? likelihood : null,
      ),
    },
  };
}
