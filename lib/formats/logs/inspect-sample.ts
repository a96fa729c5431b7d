import type { Call, Message } from "#lib/schema/call.ts";
import { parseChoices } from "../table/choices.ts";
import { assistantPositions, callFor, callsAt, withFinishReason } from "./calls.ts";
import { finishReasonOf } from "./exchange.ts";
import { type LogEntry, noteFailure } from "./log-row.ts";
import { readMessage, readPrompt } from "./messages.ts";
import type { Reading } from "./records.ts";
import { errorText, type Fields, fieldsOf, listOf, nameOf, tokenCounts } from "./values.ts";

/** The stop reasons under which Inspect logs a provider's HTTP error as the assistant's turn. */
const REQUEST_REFUSED = ["model_length", "content_filter"];

/** One sample in one epoch. */
export function readSample(sample: Fields, reading: Reading): Omit<LogEntry, "model"> {
  const turns = listOf(sample.messages).map(fieldsOf);
  const messages = turns.map((turn) => readMessage(turn, reading));
  const output = fieldsOf(sample.output);
  const logged = callsOf(sample, turns, messages, reading);
  const failure = failureOf(logged.at(-1), output);
  const calls = failure === null ? logged : logged.slice(0, -1);
  if (calls.length === 0) noteFailure(reading);
  const input = readPrompt(sample.input, reading);
  // A solver may tell the story in a system message, and leave only the question to the input.
  const isInstructed = input.some(({ role }) => role === "system");
  const system = isInstructed ? [] : messages.filter(({ role }) => role === "system");
  return {
    fields: fieldsOf(sample.metadata),
    prompt: input.length > 0 ? [...system, ...input] : (logged[0]?.messages ?? messages),
    choices: parseChoices(sample.choices),
    target: sample.target,
    calls,
    sourceId: nameOf(sample.id),
    results: {
      epoch: sample.epoch,
      score: scoresOf(sample),
      ...tokenCounts(output.usage),
      error: errorText(sample.error) ?? errorText(output.error) ?? failure,
      limit: fieldsOf(sample.limit).type,
      invalidated: invalidationOf(sample, reading),
    },
  };
}

/** Why the last call holds no words of the model's, or `null` if it does. */
function failureOf(last: Call | undefined, output: Fields): string | null {
  if (!last) return null;
  const reason = nameOf(fieldsOf(listOf(output.choices)[0]).stop_reason) ?? "";
  // A reply that was really written, and then cut, has its tokens counted.
  if (REQUEST_REFUSED.includes(reason) && !output.usage) return nameOf(last.output) ?? reason;
  return last.output === "" ? errorText(output.error) : null;
}

/** By scorer. The first version of the format had one score, without a name. */
function scoresOf({ scores, score }: Fields): unknown {
  if (score) return fieldsOf(score).value;
  const named = Object.entries(fieldsOf(scores));
  return Object.fromEntries(named.map(([name, one]) => [name, fieldsOf(one).value]));
}

function invalidationOf({ invalidation }: Fields, { place, notices }: Reading): string | null {
  if (!invalidation) return null;
  notices.count(
    place,
    'A sample that was invalidated in Inspect is kept, with the reason in "invalidated"',
  );
  return nameOf(fieldsOf(invalidation).reason) ?? "No reason given";
}

function callsOf(sample: Fields, turns: Fields[], messages: Message[], reading: Reading): Call[] {
  const calls = callsAt(messages, generatedPositions(sample, turns, messages), reading);
  const [choice, ...others] = listOf(fieldsOf(sample.output).choices).map(fieldsOf);
  if (!choice) return calls;
  if (others.length > 0) {
    reading.notices.count(reading.place, "Of several replies, only the scored one is read");
  }
  const finishReason = finishReasonOf(choice.stop_reason);
  const { content } = readMessage({ role: "assistant", ...fieldsOf(choice.message) }, reading);
  const endsInReply = calls.length > 0 && messages.at(-1)?.role === "assistant";
  if (endsInReply || content === calls.at(-1)?.output) return withFinishReason(calls, finishReason);
  // A solver of the user's own may set the output and add no message.
  return content === "" ? calls : [...calls, callFor(messages, content, finishReason)];
}

/** Worked examples are the assistant's turns too, but the model did not write them. */
function generatedPositions(sample: Fields, turns: Fields[], messages: Message[]): number[] {
  const replies = assistantPositions(messages);
  const generated = replies.filter((position) => turns[position]?.source === "generate");
  if (generated.length > 0) return generated;
  const given = listOf(sample.input).filter((turn) => fieldsOf(turn).role === "assistant");
  return replies.slice(given.length).filter((position) => turns[position]?.source !== "input");
}
