import type { Message } from "#lib/schema/call.ts";
import { isObject } from "../json/parse-json.ts";
import { callFor } from "./calls.ts";
import { type LogEntry, noteFailure } from "./log-row.ts";
import { isMessage, joinParts, readMessage, readPrompt } from "./messages.ts";
import type { Reading } from "./records.ts";
import { errorText, type Fields, fieldsOf, listOf, nameOf, tokenCounts } from "./values.ts";

/** A request to an OpenAI-compatible API and what came back: chat, completions or Responses. */
export interface Exchange {
  request: Fields;
  /** The reply's body. */
  response: Fields;
  error: string | null;
  fields: Fields;
  sourceId: string | null;
}

interface Reply {
  output: string;
  finishReason: string | null;
}

/** The body of a request or a response, which logs often wrap with its address or status. */
export function bodyOf(value: unknown): Fields {
  const { body } = fieldsOf(value);
  return isObject(body) ? body : fieldsOf(value);
}

export function isResponseBody(body: Fields): boolean {
  const { message, text, finish_reason } = fieldsOf(listOf(body.choices)[0]);
  const isCompletion = typeof text === "string" && finish_reason !== undefined;
  const hasItems = "type" in fieldsOf(listOf(body.output)[0]);
  return isObject(message) || isCompletion || hasItems;
}

export function promptOf(request: Fields, reading: Reading): Message[] {
  const system = request.instructions ?? request.system;
  const lead = system ? [readMessage({ role: "system", content: system }, reading)] : [];
  return [...lead, ...readPrompt(request.messages ?? request.input ?? request.prompt, reading)];
}

/** An entry for each reply, or one without a call where the request failed. */
export function entriesOf(exchange: Exchange, reading: Reading): LogEntry[] {
  const { request, response, sourceId } = exchange;
  const prompt = promptOf(request, reading);
  const error = exchange.error ?? errorText(response.error);
  const fields = { ...fieldsOf(request.metadata), ...exchange.fields };
  const model = nameOf(response.model) ?? nameOf(request.model);
  const common = { fields, prompt, model, sourceId };
  const replies = repliesOf(response, reading).filter(({ output }) => output !== "" || !error);
  if (replies.length === 0) {
    noteFailure(reading);
    return [{ ...common, calls: [], results: { error } }];
  }
  return replies.map(({ output, finishReason }, index) => ({
    ...common,
    calls: [callFor(prompt, output, finishReason)],
    // The usage of several replies is known only as their sum.
    results: replies.length > 1 ? { repeat: index + 1 } : { ...tokenCounts(response.usage), error },
  }));
}

function repliesOf(response: Fields, reading: Reading): Reply[] {
  const textOf = (message: unknown): string =>
    readMessage({ role: "assistant", ...fieldsOf(message) }, reading).content;
  if (Array.isArray(response.choices)) {
    return response.choices.map(fieldsOf).map((choice) => ({
      output: textOf(choice.message ?? { content: choice.text }),
      finishReason: nameOf(choice.finish_reason),
    }));
  }
  if (Array.isArray(response.output)) {
    const texts = response.output
      .map(fieldsOf)
      .map((item) => textOf(item.type === "message" ? item : { content: item }));
    const reason = fieldsOf(response.incomplete_details).reason ?? response.status;
    return [{ output: joinParts(texts), finishReason: finishReasonOf(reason) }];
  }
  const message = [response.message, response].find(isMessage);
  if (message === undefined) return [];
  const reason = response.stop_reason ?? response.done_reason ?? response.finish_reason;
  return [{ output: textOf(message), finishReason: finishReasonOf(reason) }];
}

/** `stop` and `length` have other names in other APIs. */
export function finishReasonOf(value: unknown): string | null {
  const reason = nameOf(value);
  if (reason === "completed" || reason === "end_turn") return "stop";
  const isCut = ["max_tokens", "max_output_tokens", "model_length"].includes(reason ?? "");
  return isCut ? "length" : reason;
}
