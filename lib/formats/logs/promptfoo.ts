import type { FileRow, InputFile, OpenedFile } from "../format.ts";
import { quietly } from "../format.ts";
import { readJsonParts } from "../json/json-parts.ts";
import type { JsonChooser } from "../json/json-scanner.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { callFor } from "./calls.ts";
import { finishReasonOf } from "./exchange.ts";
import { namesOf } from "./log-item.ts";
import { type LogEntry, logRow, noteFailure, openedLog } from "./log-row.ts";
import { isMessage, readMessage, readPrompt } from "./messages.ts";
import {
  firstValue,
  type LogRecord,
  mentionsKey,
  type Reading,
  readLogRecords,
  requireFields,
} from "./records.ts";
import { errorText, type Fields, fieldsOf, listOf, nameOf, without } from "./values.ts";

/** `failureReason` is 1 for a wrong answer, and this where the provider failed. */
const PROVIDER_ERROR = 2;
const EXPECTED_NAMES = ["expected", "expected_output", "expectedOutput"];
/** A prompt without a label of its own has its template there, after its file's name if it has one. */
const FILE_LABEL = /^(\S{1,200}\.\w{1,5}): /;
const OWN_LABEL = /^[^\n{]{1,60}$/;

type Records = (file: InputFile, notices?: Notices) => AsyncIterable<LogRecord>;

/** What `promptfoo eval -o` writes as JSON or JSON Lines: a run for each provider and prompt. */
export async function openPromptfoo(source: Source): Promise<OpenedFile | null> {
  if (!(await mentionsKey(source, ["evalId", "promptIdx", "testCase", "gradingResult"]))) {
    return null;
  }
  const isWrapped = /"results"\s*:\s*[[{]/.test(await source.firstText());
  for (const records of isWrapped ? [readWrapped, readLogRecords] : [readLogRecords]) {
    if (!isResult(await firstValue(records(quietly(source.file))))) continue;
    const notices = new Notices();
    return openedLog("promptfoo", source.stem, readRows(records, source, notices), notices);
  }
  return null;
}

function isResult(value: unknown): boolean {
  const result = fieldsOf(value);
  return "provider" in result && "prompt" in result && "success" in result;
}

async function* readWrapped(file: InputFile): AsyncGenerator<LogRecord> {
  const choose: JsonChooser = (path) => {
    if (path.length > 1 && typeof path.at(-1) === "number") return "take";
    return path.length <= 2 && path.every((key) => key === "results") ? "enter" : "skip";
  };
  for await (const { path, line, value } of readJsonParts({ file }, choose)) {
    const position = path.at(-1);
    if (typeof position !== "number") continue;
    yield { place: { file, spot: `result ${position + 1} (line ${line})` }, value };
  }
}

async function* readRows(
  records: Records,
  source: Source,
  notices: Notices,
): AsyncGenerator<FileRow> {
  const runs = new RunNames();
  for await (const record of records(source.file, notices)) {
    const reading = { place: record.place, notices };
    const result = requireFields(record);
    yield logRow({ ...readResult(result, reading), ...runs.of(result) }, source, reading);
  }
}

function readResult(result: Fields, reading: Reading): Omit<LogEntry, "model"> {
  const test = fieldsOf(result.testCase);
  const response = fieldsOf(result.response);
  const vars = fieldsOf(result.vars ?? test.vars);
  const fields = { ...fieldsOf(test.metadata), ...without(vars, ["id"]) };
  const prompt = readPrompt(fieldsOf(result.prompt).raw ?? result.prompt, reading);
  const output = outputOf(response.output, reading);
  const failed = output === null || (output === "" && result.failureReason === PROVIDER_ERROR);
  if (failed) noteFailure(reading);
  const usage = fieldsOf(response.tokenUsage);
  return {
    fields,
    prompt,
    target: namesOf(fields, "answer").length > 0 ? null : expectedOf(vars, test),
    calls: failed ? [] : [callFor(prompt, output, finishReasonOf(response.finishReason))],
    sourceId: nameOf(vars.id ?? result.testIdx),
    results: failed
      ? { error: errorText(response.error ?? result.error) }
      : {
          score: scoresOf(result),
          input_tokens: usage.prompt,
          output_tokens: usage.completion,
          reasoning_tokens: fieldsOf(usage.completionDetails).reasoning,
          latency_ms: result.latencyMs,
          cost: result.cost,
        },
  };
}

function outputOf(output: unknown, reading: Reading): string | null {
  if (output === undefined || output === null) return null;
  if (typeof output === "string") return output;
  return isMessage(output) ? readMessage(output, reading).content : JSON.stringify(output);
}

/** Other assertions, such as `contains`, may be about the reply's form rather than its answer. */
function expectedOf(vars: Fields, test: Fields): unknown {
  const assertions = listOf(test.assert).map(fieldsOf);
  const equalled = nameOf(assertions.find(({ type }) => type === "equals")?.value);
  const isLiteral = equalled !== null && !/\{\{|^file:/.test(equalled);
  return EXPECTED_NAMES.map((name) => vars[name]).find(nameOf) ?? (isLiteral ? equalled : null);
}

function scoresOf(result: Fields): Fields {
  const grading = fieldsOf(result.gradingResult);
  const rating = listOf(grading.componentResults)
    .map(fieldsOf)
    .find(({ assertion }) => fieldsOf(assertion).type === "human");
  return {
    ...fieldsOf(result.namedScores),
    pass: result.success,
    overall: result.score,
    human: rating?.pass,
    comment: rating?.comment,
    reason: result.success ? null : (grading.reason ?? result.error),
  };
}

/** Two providers may share an id and differ in their settings. Each has its own `promptIdx`. */
class RunNames {
  private readonly promptNumbers = new Map<string, number>();
  private readonly namesakes = new Map<string, unknown[]>();

  of(result: Fields): { model: string | null; strategy: string } {
    const provider = fieldsOf(result.provider);
    const model = nameOf(provider.label) ?? nameOf(provider.id) ?? nameOf(result.provider);
    const name = this.promptName(nameOf(fieldsOf(result.prompt).label) ?? "");
    const key = JSON.stringify([model, name]);
    const columns = this.namesakes.get(key) ?? [];
    this.namesakes.set(key, columns);
    const column = nameOf(result.promptIdx);
    if (!columns.includes(column)) columns.push(column);
    const number = columns.indexOf(column) + 1;
    return { model, strategy: number === 1 ? name : `${name} (${number})` };
  }

  private promptName(label: string): string {
    const own = FILE_LABEL.exec(label)?.[1] ?? OWN_LABEL.exec(label)?.[0];
    if (own !== undefined) return own;
    const number = this.promptNumbers.get(label) ?? this.promptNumbers.size + 1;
    this.promptNumbers.set(label, number);
    return `prompt ${number}`;
  }
}
