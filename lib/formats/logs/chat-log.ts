import type { Message } from "#lib/schema/call.ts";
import { badFile, type Place, recordTooLarge } from "../faults.ts";
import type { FileRow, OpenedFile } from "../format.ts";
import { quietly } from "../format.ts";
import { isObject } from "../json/parse-json.ts";
import { MAX_RECORD_BYTES } from "../limits.ts";
import { Notices } from "../notices.ts";
import { itemOfPrompt } from "../prompts/item-of-prompt.ts";
import type { Source } from "../source.ts";
import { findColumn } from "../table/columns.ts";
import { assistantPositions, callsAt, withFinishReason } from "./calls.ts";
import { bodyOf, entriesOf, finishReasonOf, isResponseBody } from "./exchange.ts";
import { namesOf, splitConversation } from "./log-item.ts";
import { type LogEntry, logRow, noteFailure, openedLog } from "./log-row.ts";
import {
  decodeConversation,
  isConversation,
  isMessage,
  readMessage,
  readPrompt,
} from "./messages.ts";
import {
  firstValue,
  type LogRecord,
  mentionsKey,
  type Reading,
  readLogRecords,
  requireFields,
} from "./records.ts";
import { errorText, type Fields, fieldsOf, nameOf, tokenCounts, without } from "./values.ts";

const CONVERSATION_NAMES = ["messages", "conversations", "conversation"];
const TELLING_KEYS = [...CONVERSATION_NAMES, "role", "from", "request", "finish_reason"];
/** What an API's reply says of itself, where a record is such a reply. */
const BODY_NAMES = ["choices", "output", "object", "created", "system_fingerprint"];

type Records = (notices: Notices) => AsyncIterable<LogRecord>;

/** Conversations, or requests with their responses, one in each record. */
export async function openChatLog(source: Source): Promise<OpenedFile | null> {
  if (Object.keys(source.file.map ?? {}).length > 0) return null;
  const records = (await jsonRecords(source)) ?? (await tableRecords(source));
  if (!records) return null;
  const notices = new Notices();
  return openedLog("chat-log", source.stem, readRows(records(notices), source, notices), notices);
}

async function jsonRecords(source: Source): Promise<Records | null> {
  if (!(await mentionsKey(source, TELLING_KEYS))) return null;
  const { file } = source;
  const first = await firstValue(readLogRecords(quietly(file)));
  if (isChatRecord(first, { file })) return (notices) => readLogRecords(file, notices);
  const isTurn = isMessage(first) && namesOf(fieldsOf(first), "story").length === 0;
  return isTurn ? (notices) => asOneConversation(readLogRecords(file, notices)) : null;
}

/** Data sets of conversations also come as Parquet, or as CSV with JSON in a column. */
async function tableRecords(source: Source): Promise<Records | null> {
  const table = await source.table();
  if (!CONVERSATION_NAMES.some((name) => findColumn(table.columns, name))) return null;
  const first = await source.firstRecord();
  if (!first || !isChatRecord(Object.fromEntries(first.cells), first.place)) return null;
  return async function* (notices) {
    for await (const { place, cells } of table.records(source.file, notices)) {
      yield { place, value: Object.fromEntries(cells) };
    }
  };
}

function isChatRecord(value: unknown, place: Place): boolean {
  if (!isObject(value)) return isConversation(value);
  const { request, response } = exchangeIn(value);
  const hasItem = namesOf(value, "story").length > 0 && namesOf(value, "question").length > 0;
  if (hasItem && !response && namesOf(value, "output").length > 0) return false;
  const reading = { place, notices: new Notices() };
  return Boolean(response ?? request ?? conversationIn(value, reading));
}

function exchangeIn(record: Fields): { request?: Fields; response?: Fields } {
  const request = bodyOf(record.request);
  const isRequest = ["messages", "input", "prompt"].some((key) => key in request);
  const replies = namesOf(record, "output").map((name) => bodyOf(record[name]));
  const response = [...replies, record].find(isResponseBody);
  return { request: isRequest ? request : undefined, response };
}

function conversationIn(
  record: Fields,
  reading: Reading,
): { name: string; turns: unknown[] } | undefined {
  for (const wanted of CONVERSATION_NAMES) {
    const name = findColumn(Object.keys(record), wanted);
    const turns = name && decodeConversation(record[name], reading);
    if (name && isConversation(turns)) return { name, turns };
  }
  return undefined;
}

async function* asOneConversation(records: AsyncIterable<LogRecord>): AsyncGenerator<LogRecord> {
  let whole: { place: Place; value: unknown[] } | undefined;
  let length = 0;
  for await (const { place, value } of records) {
    whole ??= { place, value: [] };
    whole.value.push(value);
    length += JSON.stringify(value).length;
    if (length > MAX_RECORD_BYTES) throw recordTooLarge(whole.place);
  }
  if (whole) yield whole;
}

async function* readRows(
  records: AsyncIterable<LogRecord>,
  source: Source,
  notices: Notices,
): AsyncGenerator<FileRow> {
  let hasReplies = false;
  const unanswered = new Notices();
  for await (const record of records) {
    const reading = { place: record.place, notices };
    const fields = Array.isArray(record.value) ? { messages: record.value } : requireFields(record);
    for (const entry of readRecord(fields, reading)) {
      if (entry.calls.length > 0) hasReplies = true;
      else if (!entry.results.error) noteFailure({ ...reading, notices: unanswered });
      yield logRow(entry, source, reading);
    }
  }
  if (hasReplies) for (const notice of unanswered.list) notices.add(notice);
}

function readRecord(record: Fields, reading: Reading): LogEntry[] {
  const { request, response } = exchangeIn(record);
  const conversation = conversationIn(record, reading);
  const [modelName, idName, strategyName, outputName, reasoningName] = (
    ["model", "id", "strategy", "output", "reasoning"] as const
  ).map((field) => namesOf(record, field)[0]);
  const named = (name?: string): unknown => (name === undefined ? undefined : record[name]);
  const read = [conversation?.name, modelName, idName, strategyName, outputName, "metadata"];
  const others = without(record, [...read, "request", "usage", "error", "finish_reason"]);
  const fields = { ...others, ...fieldsOf(record.metadata) };
  const model = nameOf(named(modelName));
  const common = { strategy: nameOf(named(strategyName)), sourceId: nameOf(named(idName)) };
  const error = errorText(record.error);

  if (request || response) {
    const output = named(outputName);
    const message = { role: "assistant", content: output };
    const exchange = {
      request: request ?? { ...without(record, ["metadata"]), messages: conversation?.turns },
      response: response ?? (typeof output === "string" ? message : bodyOf(output)),
      fields: without(fields, response === record ? BODY_NAMES : []),
      sourceId: common.sourceId,
      error,
    };
    const entries = entriesOf(exchange, reading);
    return entries.map((entry) => ({ ...entry, ...common, model: entry.model ?? model }));
  }
  if (!conversation && !error) {
    throw badFile(reading.place, 'there are no "messages" in this record. Mend or remove it.');
  }
  const system = nameOf(record.system) ? [{ role: "system", content: record.system }] : [];
  const turns = readPrompt([...system, ...(conversation?.turns ?? [])], reading);
  const reply = replyBeside(named(outputName), named(reasoningName), turns, reading);
  const { prompt, replies } = splitTurns([...turns, ...reply]);
  const calls = callsAt([...turns, ...reply], replies, reading);
  if (calls.length === 0 && error) noteFailure(reading);
  return [
    {
      ...common,
      model,
      prompt,
      fields: without(fields, ["system", reply.length > 0 ? reasoningName : undefined]),
      calls: withFinishReason(calls, finishReasonOf(record.finish_reason)),
      results: { ...tokenCounts(record.usage), error },
    },
  ];
}

/** Many scripts log the messages that they sent, and the reply in a field of its own. */
function replyBeside(
  output: unknown,
  reasoning: unknown,
  turns: Message[],
  reading: Reading,
): Message[] {
  if (output === undefined || output === null || turns.at(-1)?.role === "assistant") return [];
  const message = isMessage(output) ? output : { role: "assistant", content: output, reasoning };
  return [readMessage(message, reading)];
}

/** Replies to an earlier, other story are worked examples, and must not be checked against this one. */
function splitTurns(messages: Message[]): { prompt: Message[]; replies: number[] } {
  const replies = assistantPositions(messages);
  const prompt = messages.slice(0, replies.at(-1));
  if (replies.length < 2) return { prompt, replies };
  const { story, question } = splitConversation(prompt);
  const told = prompt.findIndex(({ content }) => content.includes(story));
  const lastBefore = replies.findLast((position) => position < told);
  if (question === "" || lastBefore === undefined) return { prompt, replies };
  const isExample = itemOfPrompt(messages.slice(0, lastBefore)).question !== "";
  return { prompt, replies: replies.filter((position) => !isExample || position > told) };
}
