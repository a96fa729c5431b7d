import { type Call, callOf, type Message } from "#lib/schema/call.ts";
import { chatOf } from "../prompts/chat-markup.ts";
import type { Reading } from "./records.ts";

/** Each call repeats the talk before it, so their sum grows with the square of its length. */
const MAX_REPEATED_LENGTH = 2_000_000;
/** What a message costs beyond its text. */
const MESSAGE_LENGTH = 30;

/** A request that ends with the assistant's turn asks the model to continue that turn. */
export function callFor(request: Message[], output: string, finishReason: string | null): Call {
  const last = request.at(-1);
  const isContinued = last?.role === "assistant" && request.length > 1;
  const chat = isContinued
    ? { messages: request.slice(0, -1), prefill: last.content || null }
    : chatOf(request);
  return { ...callOf(output), ...chat, finishReason };
}

/** A call for the reply at each of these positions, with the messages that came before it. */
export function callsAt(messages: Message[], replies: number[], reading: Reading): Call[] {
  const isTooLong = repeatedLength(messages, replies) > MAX_REPEATED_LENGTH;
  if (isTooLong) {
    reading.notices.count(
      reading.place,
      "In a very long conversation, only the last call holds all the messages, and the others those since the reply before",
    );
  }
  return replies.map((position, index) => {
    const isShortened = isTooLong && index < replies.length - 1;
    const start = isShortened ? (replies[index - 1] ?? -1) + 1 : 0;
    const output = messages[position]?.content ?? "";
    return { ...callOf(output), messages: messages.slice(start, position) };
  });
}

function repeatedLength(messages: Message[], replies: number[]): number {
  const earlierReplies = new Set(replies.slice(0, -1));
  let before = 0;
  let repeated = 0;
  for (const [position, { content }] of messages.entries()) {
    if (earlierReplies.has(position)) repeated += before;
    before += content.length + MESSAGE_LENGTH;
  }
  return repeated;
}

export function assistantPositions(messages: Message[]): number[] {
  return messages.flatMap(({ role }, position) => (role === "assistant" ? [position] : []));
}

export function withFinishReason(calls: Call[], finishReason: string | null): Call[] {
  return calls.map((call, index) =>
    index === calls.length - 1 ? { ...call, finishReason } : call,
  );
}
