import type { Message } from "#lib/schema/call.ts";
import { isObject } from "../json/parse-json.ts";
import { isConversation, isMessage, readMessage } from "../logs/messages.ts";
import type { Reading } from "../logs/records.ts";
import { parseLiteral } from "./python-literal.ts";

const WRITTEN_MESSAGES = /^\[?\{\s*["'](?:role|content)["']\s*:/;

export interface Reply {
  text: string;
  /** The turns before it, where the cell holds a whole conversation. */
  earlier: Message[];
}

/** `null` unless the value is a list of chat messages. */
export function messagesIn(value: unknown, reading: Reading): Message[] | null {
  return isConversation(value) ? value.map((turn) => readMessage(turn, reading)) : null;
}

/** The reply in an object with `content`, or in a list of messages that ends with the model's. */
export function replyIn(value: unknown, reading: Reading): Reply | null {
  const hasContent = isObject(value) && "content" in value;
  const earlier = messagesIn(hasContent ? [{ role: "assistant", ...value }] : value, reading);
  const last = earlier?.pop();
  if (!earlier || last?.role !== "assistant") return null;
  // Several replies with no question between them are samples, of which none may be dropped.
  const areSamples = earlier.length > 0 && !earlier.some(({ role }) => role === "user");
  return areSamples ? null : { text: last.content, earlier };
}

/** The messages that a text cell spells out as JSON or Python, or else the cell as it is. */
export function withMessagesParsed(cell: unknown): unknown {
  if (typeof cell !== "string" || !WRITTEN_MESSAGES.test(cell)) return cell;
  const messages = [parseLiteral(cell)].flat();
  return messages.every(isMessage) ? messages : cell;
}
