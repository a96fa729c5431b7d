import { badFile, listNames, quote } from "../faults.ts";
import type { FileRow, InputFile, OpenedFile } from "../format.ts";
import { Notices } from "../notices.ts";
import type { Source } from "../source.ts";
import { batchKindOf, findRequests } from "./batch-requests.ts";
import { bodyOf, entriesOf, promptOf } from "./exchange.ts";
import { logRow, openedLog } from "./log-row.ts";
import { readLogRecords, requireFields } from "./records.ts";
import { Spool } from "./spool.ts";
import { errorText, type Fields, fieldsOf, nameOf, without } from "./values.ts";

const ENVELOPE_NAMES = [
  "id",
  "custom_id",
  "method",
  "url",
  "body",
  "response",
  "error",
  "metadata",
];
const FIRST_FAILING_STATUS = 400;

/** A batch's output is a run, with the prompts of its input. The input alone is a dataset. */
export async function openOpenAiBatch(source: Source): Promise<OpenedFile | null> {
  const kind = await batchKindOf(source);
  if (kind === null) return null;
  const notices = new Notices();
  if (kind === "input") {
    notices.add(
      "This is a batch's input, so it has no replies. Give its output with it for those.",
    );
    return openedLog("openai-batch-input", source.stem, readQuestions(source, notices), notices);
  }
  const fits = await findRequests(source.file);
  const input = fits.length === 1 ? fits[0] : undefined;
  notices.add(describePairing(fits));
  const rows = readResults(source, input, notices);
  return { ...openedLog("openai-batch", source.stem, rows, notices), companions: input && [input] };
}

function describePairing(fits: InputFile[]): string {
  const names = listNames(fits.map(({ name }) => name));
  if (fits.length === 1) return `The prompts were read from ${names}.`;
  if (fits.length === 0) {
    return "A batch's output holds no prompts, so the stories are missing. Give its input file with it.";
  }
  return `The prompts are missing, since several inputs fit equally well: ${names}. Give only the right one with it.`;
}

/** Scripts add fields of their own beside the API's, such as the gold answer. */
function extraFields(record: Fields): Fields {
  return { ...without(record, ENVELOPE_NAMES), ...fieldsOf(record.metadata) };
}

async function* readQuestions(source: Source, notices: Notices): AsyncGenerator<FileRow> {
  for await (const record of readLogRecords(source.file, notices)) {
    const reading = { place: record.place, notices };
    const request = requireFields(record);
    const body = fieldsOf(request.body);
    const fields = { ...fieldsOf(body.metadata), ...extraFields(request) };
    const sourceId = nameOf(request.custom_id);
    const entry = { fields, sourceId, calls: [], model: null, results: {} };
    yield logRow({ ...entry, prompt: promptOf(body, reading) }, source, reading);
  }
}

async function* readResults(
  source: Source,
  input: InputFile | undefined,
  notices: Notices,
): AsyncGenerator<FileRow> {
  const requests = new Spool();
  const answered = new Set<string>();
  try {
    if (input) await spoolRequests(input, requests);
    for await (const record of readLogRecords(source.file, notices)) {
      const reading = { place: record.place, notices };
      const result = requireFields(record);
      const sourceId = nameOf(result.custom_id);
      const request = fieldsOf(sourceId && requests.get(sourceId));
      if (sourceId && requests.has(sourceId)) answered.add(sourceId);
      const exchange = {
        request: fieldsOf(request.body ?? result.body),
        response: bodyOf(result.response),
        error: errorOf(result),
        fields: { ...extraFields(request), ...extraFields(result) },
        sourceId,
      };
      for (const entry of entriesOf(exchange, reading)) yield logRow(entry, source, reading);
    }
    if (answered.size < requests.size) {
      const missing = requests.size - answered.size;
      notices.add(`Of ${requests.size} requests, this output has no result for ${missing}.`);
    }
  } finally {
    requests.close();
  }
}

async function spoolRequests(input: InputFile, requests: Spool): Promise<void> {
  for await (const record of readLogRecords(input)) {
    const request = requireFields(record);
    const id = nameOf(request.custom_id);
    if (id === null) continue;
    if (requests.has(id)) {
      throw badFile(
        record.place,
        `the custom_id ${quote(id)} is used twice, so its reply has no one prompt. Give the input of just one batch.`,
      );
    }
    requests.set(id, request);
  }
}

function errorOf(result: Fields): string | null {
  const status = Number(fieldsOf(result.response).status_code);
  const refusal = status >= FIRST_FAILING_STATUS ? `HTTP status ${status}` : null;
  return errorText(result.error) ?? errorText(bodyOf(result.response).error) ?? refusal;
}
