import { setTimeout as sleep } from "node:timers/promises";
import type OpenAI from "openai";
import { throwIfCancelled } from "#lib/models/cancellation.ts";
import type {
  GenerationHooks,
  GenerationRequest,
  Model,
  ScoringRequest,
} from "#lib/models/model.ts";
import { proxiedFetch } from "#lib/models/proxied-fetch.ts";
import { ReplyText } from "#lib/models/reply-text.ts";
import type { Call } from "#lib/schema/call.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Endpoint, ModelFacts } from "#lib/schema/model.ts";
import { chatBody, type RefusedField, refusedField } from "./chat-body.ts";
import { createClient, readKey } from "./client.ts";
import { echoLikelihoods } from "./echo-likelihoods.ts";
import { explainFailure } from "./explain-failure.ts";
import { retryDelay } from "./retry.ts";
import { streamReply } from "./stream-reply.ts";

/** The connection's own time-out comes a little later than ours, whose message is clearer. */
const GRACE_MS = 1000;

export async function openEndpointModel(model: string, endpoint: Endpoint): Promise<Model> {
  const silenceMs = Math.ceil(endpoint.timeoutSeconds * 1000) + GRACE_MS;
  return new EndpointModel(model, endpoint, await proxiedFetch(endpoint.url, silenceMs));
}

/** A model behind an OpenAI-compatible server. */
class EndpointModel implements Model {
  /** Servers disagree on what a closing assistant message means. */
  readonly canContinue = false;
  readonly facts: ModelFacts;
  private readonly refused = new Set<RefusedField>();

  constructor(
    model: string,
    private readonly endpoint: Endpoint,
    private readonly send: typeof fetch,
  ) {
    const unknown = { revision: null, precision: null, device: null, fallback: null };
    this.facts = { backend: "openai-compatible", model, ...unknown };
  }

  generate(request: GenerationRequest, { signal, onText }: GenerationHooks = {}): Promise<Call> {
    // Text that a listener has heard cannot be taken back.
    let wasHeard = false;
    const hear = (text: string): void => {
      wasHeard = true;
      onText?.(text);
    };
    const hooks = { signal, onText: onText && hear };
    return this.withRetries(
      (client) => this.reply(client, request, hooks, new Set(this.refused)),
      signal,
      () => !wasHeard,
    );
  }

  async score(request: ScoringRequest, signal?: AbortSignal): Promise<number[]> {
    const scores = await this.withRetries(
      (client) => echoLikelihoods(client, this.facts.model, request, signal),
      signal,
    );
    if (scores) return scores;
    throw new TomscopeError(
      "model-unavailable",
      `Endpoint "${this.endpoint.name}" gives no likelihoods for a given text: that takes /completions with echo and logprobs, as vLLM has. Choose an ONNX model, or another strategy.`,
    );
  }

  async close(): Promise<void> {}

  /** A complaint may only quote a field's name, so it counts once a request without it has worked. */
  private async reply(
    client: OpenAI,
    request: GenerationRequest,
    hooks: GenerationHooks,
    refused: Set<RefusedField>,
  ): Promise<Call> {
    const body = chatBody(this.facts.model, request, refused);
    const reply = new ReplyText(request, hooks.onText);
    try {
      const finishReason = await streamReply({
        client,
        endpoint: this.endpoint,
        body,
        reply,
        signal: hooks.signal,
        onModel: (name) => this.noteRevision(name),
      });
      for (const field of refused) this.refused.add(field);
      const seed = body.seed ?? null;
      return {
        messages: request.messages,
        prefill: null,
        output: reply.output,
        finishReason,
        seed,
      };
    } catch (error) {
      const field = refusedField(error, body);
      if (!field || reply.output !== "") throw error;
      return this.reply(client, request, hooks, refused.add(field));
    }
  }

  /** A name such as gpt-4o-mini is an alias that moves. A server's path to its weights is dropped. */
  private noteRevision(name: string): void {
    if (name !== this.facts.model) this.facts.revision = name.split(/[\\/]/).at(-1) ?? null;
  }

  private async withRetries<Result>(
    ask: (client: OpenAI) => Promise<Result>,
    signal: AbortSignal | undefined,
    canRepeat = (): boolean => true,
  ): Promise<Result> {
    const key = readKey(this.endpoint);
    const client = createClient(this.endpoint, key, this.send);
    for (let attempt = 1; ; attempt++) {
      throwIfCancelled(signal);
      try {
        return await ask(client);
      } catch (error) {
        throwIfCancelled(signal);
        const wait = canRepeat() ? retryDelay(error, attempt) : null;
        if (wait === null) throw explainFailure(error, this.endpoint, key);
        await sleep(wait, undefined, { signal }).catch(() => throwIfCancelled(signal));
      }
    }
  }
}
