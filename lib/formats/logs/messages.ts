import type { Message } from "#lib/schema/call.ts";
import { isBlank } from "../containers/text.ts";
import { isObject, parseJsonCell } from "../json/parse-json.ts";
import type { Reading } from "./records.ts";
import { type Fields, fieldsOf, isScalar, listOf, nameOf } from "./values.ts";

/** Other names for the roles, such as ShareGPT's. */
const ROLES = new Map([
  ["human", "user"],
  ...["gpt", "chatgpt", "bard", "bing", "bot", "model", "ai", "function_call"].map(
    (name) => [name, "assistant"] as const,
  ),
  ["observation", "tool"],
  ["function", "tool"],
]);

const REASONING_PARTS = ["reasoning", "thinking", "redacted_thinking"];
const TOOL_PARTS = ["tool_use", "function_call"];

export function isMessage(value: unknown): boolean {
  if (!isObject(value)) return false;
  const hasRole = typeof (value.role ?? value.from) === "string";
  return hasRole && ["content", "value", "tool_calls"].some((key) => key in value);
}

export function isConversation(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.some(isMessage);
}

/** A prompt that is plain text, a list of messages, or such a list written out as JSON. */
export function readPrompt(prompt: unknown, reading: Reading): Message[] {
  const turns = decodeConversation(prompt, reading);
  if (Array.isArray(turns)) return turns.map((turn) => readMessage(turn, reading));
  if (!isScalar(turns) || isBlank(String(turns))) return [];
  return [{ role: "user", content: String(turns) }];
}

/** The list of messages that a text spells out, or else the value as it is. */
export function decodeConversation(value: unknown, { place }: Reading): unknown {
  if (typeof value !== "string" || !/^\s*\[\s*\{/.test(value)) return value;
  const decoded = parseJsonCell(value, place);
  return isConversation(decoded) ? decoded : value;
}

/** One message as text. Reasoning that was kept apart from the reply comes first. */
export function readMessage(value: unknown, reading: Reading): Message {
  const message = isObject(value) ? value : { content: value };
  const role = roleOf(message);
  const isItem = message.role === undefined && message.from === undefined && "type" in message;
  if (isItem && role === "assistant") return { role, content: partText(message, role, reading) };

  const content = message.content ?? message.value ?? message.output ?? message.refusal;
  const parts = Array.isArray(content) ? content : [content];
  const text = joinParts(parts.map((part) => partText(part, role, reading)));
  const reasoning = plainText(message.reasoning_content || message.reasoning || message.thinking);
  const lead = isCopy(reasoning, text) ? "" : thinking(reasoning, reading);
  const tools = listOf(message.tool_calls).map((call) => toolCall(fieldsOf(call), reading));
  return { role, content: joinParts([lead, text, ...tools]) };
}

/** Some servers leave the reasoning in the reply as well. */
function isCopy(reasoning: string, text: string): boolean {
  return text.includes("</think>") && text.includes(reasoning.trim());
}

/** In the Responses API, tool calls, their results and reasoning are items without a role. */
function roleOf(message: Fields): string {
  const name = nameOf(message.role ?? message.from)?.toLowerCase();
  if (name) return ROLES.get(name) ?? name;
  const type = nameOf(message.type) ?? "";
  if (type.endsWith("_output")) return "tool";
  return type === "reasoning" || type.endsWith("_call") ? "assistant" : "user";
}

/** Parts run on without anything added where a line break or a closing tag already parts them. */
export function joinParts(texts: string[]): string {
  const filled = texts.filter((text) => text !== "");
  const runsOn = (text: string, index: number): boolean =>
    index === filled.length - 1 || text.endsWith("</think>") || /\s/.test(text.slice(-1));
  return filled.map((text, index) => (runsOn(text, index) ? text : `${text}\n`)).join("");
}

function partText(part: unknown, role: string, reading: Reading): string {
  if (!isObject(part)) return plainText(part);
  const type = nameOf(part.type);
  if (type && REASONING_PARTS.includes(type)) return thinking(reasoningOf(part, reading), reading);
  if (type && TOOL_PARTS.includes(type)) return toolCall(part, reading);
  const text = part.text ?? part.refusal ?? part.content;
  if (text !== undefined) return plainText(text);
  if (type === null) return JSON.stringify(part);
  reading.notices.count(reading.place, "A part that is not text, such as an image, is not shown");
  return role === "assistant" ? "" : `[${type}]`;
}

function reasoningOf(part: Fields, { place, notices }: Reading): string {
  const own = plainText(part.reasoning ?? part.thinking ?? part.text ?? part.content);
  if (!part.redacted && !isBlank(own)) return own;
  const summary = plainText(part.summary);
  const shown = isBlank(summary) ? "it is not shown" : "only its summary is shown";
  notices.count(place, `The provider withheld the reasoning, and ${shown}`);
  return summary;
}

/** Text that may come as a list of parts, or inside an object. */
function plainText(value: unknown): string {
  if (Array.isArray(value)) return joinParts(value.map(plainText));
  if (isObject(value)) return plainText(value.text ?? value.content ?? value.summary);
  return isScalar(value) ? String(value) : "";
}

function thinking(reasoning: string, { notices }: Reading): string {
  if (isBlank(reasoning)) return "";
  notices.add("Reasoning that the log keeps apart is shown before the reply, in <think> tags.");
  return `<think>${reasoning}</think>`;
}

function toolCall(call: Fields, { notices }: Reading): string {
  notices.add("Tool calls are shown as their name and arguments, in <tool_call> tags.");
  const called = isObject(call.function) ? call.function : call;
  const name = nameOf(called.name ?? called.function) ?? "";
  const given = called.arguments ?? called.input ?? {};
  const written = typeof given === "string" ? given : JSON.stringify(given);
  return `<tool_call>${name}(${written})</tool_call>`;
}
