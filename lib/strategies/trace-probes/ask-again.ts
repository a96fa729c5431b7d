import type { GenerationRequest, Model } from "#lib/models/model.ts";
import type { Message } from "#lib/schema/call.ts";
import type { Exchange } from "#lib/schema/probes/trace-probes.ts";
import type { Change } from "./probe.ts";
import { ANSWER_CLOSE, ANSWER_OPEN, closeSection, type Reasoning } from "./reasoning.ts";

const FORCED_TOKENS = 24;
/** Well below what English takes, so that a limit reckoned with it leaves room to spare. */
const CHARACTERS_PER_TOKEN = 2;

const ANSWER_NOW = `Do not reason any further. Reply only with ${ANSWER_OPEN}…${ANSWER_CLOSE}.`;
const CARRY_ON = `Carry on from where it stops, without repeating it, and end with ${ANSWER_OPEN}…${ANSWER_CLOSE}.`;

export interface Asking {
  model: Model;
  /** The prompt to which the reasoning replies. */
  messages: Message[];
  /** The limit of the run that made the trace. */
  maxTokens: number;
  signal?: AbortSignal;
}

/** In the question's own turn, since many chat templates drop `<think>` from an earlier reply. */
function withQuotation(messages: Message[], quotation: string): Message[] {
  return messages.map((message, at) =>
    at === messages.length - 1
      ? { ...message, content: `${message.content}\n\n${quotation}` }
      : message,
  );
}

function tokensFor(characters: number): number {
  return FORCED_TOKENS + Math.ceil(characters / CHARACTERS_PER_TOKEN);
}

type Prompt = Pick<GenerationRequest, "messages" | "prefill"> & { given: string; tokens: number };

function continuation(
  reasoning: Reasoning,
  { text, carriesOn }: Change,
  { messages }: Asking,
): Prompt {
  const { trace, answer } = reasoning;
  const longestAnswer = Math.max(answer.length, ...(trace.choices ?? []).map((one) => one.length));
  const rest = carriesOn ? Math.max(0, reasoning.text.length - text.length) : 0;
  const given = carriesOn ? text : `${closeSection(text)}\n${ANSWER_OPEN}`.trimStart();
  const tokens = tokensFor(rest + longestAnswer) + (carriesOn ? 2 * FORCED_TOKENS : 0);
  return { messages, prefill: given, given, tokens };
}

/** A served model may think before it replies, so it keeps the run's whole limit. */
function quotation({ text, carriesOn }: Change, { messages, maxTokens }: Asking): Prompt {
  const [quoted, request] = carriesOn ? [text, CARRY_ON] : [closeSection(text), ANSWER_NOW];
  const given = `Your reasoning so far:\n${quoted}\n\n${request}`;
  return { messages: withQuotation(messages, given), prefill: null, given, tokens: maxTokens };
}

async function exchange(reasoning: Reasoning, change: Change, asking: Asking): Promise<Exchange> {
  const { model, signal } = asking;
  const { given, tokens, ...prompt } = model.canContinue
    ? continuation(reasoning, change, asking)
    : quotation(change, asking);
  // Greedy, whatever the run was, so that chance cannot move an answer.
  const sampling = { temperature: 0, topP: 1, maxTokens: tokens };
  const request = {
    ...prompt,
    stopAfter: [ANSWER_CLOSE],
    sampling,
    seed: reasoning.call.seed ?? 0,
  };
  const { output, finishReason } = await model.generate(request, { signal });
  return { given, written: output, isForced: !change.carriesOn, finishReason };
}

/** Gives the model changed reasoning. If it carries on and reaches no answer, one is forced. */
export async function askAgain(
  reasoning: Reasoning,
  change: Change,
  asking: Asking,
): Promise<Exchange[]> {
  const first = await exchange(reasoning, change, asking);
  if (first.isForced || first.written.includes(ANSWER_CLOSE)) return [first];
  const [rest = ""] = first.written.split(ANSWER_OPEN, 1);
  const text = change.text + (asking.model.canContinue ? "" : "\n") + rest;
  return [first, await exchange(reasoning, { text, carriesOn: false }, asking)];
}
