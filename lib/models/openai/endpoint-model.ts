import { setTimeout as sleep } from "node:timers/promises";
import { APIError } from "openai";
import type {
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from "openai/resources/chat/completions";
import { throwIfCancelled } from "#lib/models/cancellation.ts";
import type {
  GenerationHooks,
  GenerationRequest,
  Model,
  ScoringRequest,
} from "#lib/models/model.ts";
import { ReplyText } from "#lib/models/reply-text.ts";
import type { Call } from "#lib/schema/call.ts";
import { TomscopeError } from "#lib/schema/errors.ts";
import type { Endpoint, ModelFacts } from "#lib/schema/model.ts";
import { echoLikelihoods } from "./echo-likelihoods.ts";
import { explainFailure } from "./explain-failure.ts";
import { retryDelay } from "./retry.ts";
import { createClient, streamReply } from "./stream-reply.ts";

/** Fields that some servers refuse, and that a request can do without. */
const DISPENSABLE_FIELDS = ["max_tokens", "seed"] as const;
type DispensableField = (typeof DISPENSABLE_FIELDS)[number];

/** A model behind an OpenAI-compatible server. */
export class EndpointModel implements Model {
  /** Servers disagree on what a closing assistant message means. */
  readonly canContinue = false;
  readonly facts: ModelFacts;
  private readonly refused = new Set<DispensableField>();

  constructor(
    model: string,
    private readonly endpoint: Endpoint,
  ) {
    const unknown = { revision: null, precision: null, device: null, fallback: null };
    this.facts = { backend: "openai-compatible", model, ...unknown };
  }

  async generate(request: GenerationRequest, hooks: GenerationHooks = {}): Promise<Call> {
    const { endpoint } = this;
    const { signal, onText } = hooks;
    const key = readKey(endpoint);
    // A name such as gpt-4o-mini is an alias that moves. A server's path to its weights is dropped.
    const onModel = (name: string): void => {
      if (name !== this.facts.model) this.facts.revision = name.split(/[\\/]/).at(-1) ?? null;
    };
    for (let attempt = 1; ; attempt++) {
      throwIfCancelled(signal);
      const body = this.bodyFor(request);
      const reply = new ReplyText(request, onText);
      try {
        const finishReason = await streamReply({ endpoint, key, body, reply, signal, onModel });
        const { messages } = request;
        return {
          messages,
          prefill: null,
          output: reply.output,
          finishReason,
          seed: body.seed ?? null,
        };
      } catch (error) {
        throwIfCancelled(signal);
        const field = refusedField(error, body);
        if (field) this.refused.add(field);
        const wait = field ? 0 : retryDelay(error, attempt);
        // Text that a listener has heard cannot be taken back.
        const wasHeard = onText !== undefined && reply.output !== "";
        if (wait === null || wasHeard) throw explainFailure(error, endpoint, key);
        await sleep(wait, undefined, { signal }).catch(() => throwIfCancelled(signal));
      }
    }
  }

  async score(request: ScoringRequest, signal?: AbortSignal): Promise<number[]> {
    const { endpoint } = this;
    const key = readKey(endpoint);
    const client = createClient(endpoint, key);
    // The client leaves a listener on its signal, so each request gets a signal of its own.
    const options = {
      signal: signal && AbortSignal.any([signal]),
      timeout: endpoint.timeoutSeconds * 1000,
    };
    for (let attempt = 1; ; attempt++) {
      try {
        const scores = await echoLikelihoods(client, this.facts.model, request, options);
        if (scores) return scores;
        break;
      } catch (error) {
        throwIfCancelled(signal);
        const wait = retryDelay(error, attempt);
        if (wait === null) throw explainFailure(error, endpoint, key);
        await sleep(wait, undefined, { signal }).catch(() => throwIfCancelled(signal));
      }
    }
    throw new TomscopeError(
      "model-unavailable",
      `Endpoint "${endpoint.name}" gives no likelihoods for a given text: that takes /completions with echo and logprobs, as vLLM has. Choose an ONNX model, or another strategy.`,
    );
  }

  async close(): Promise<void> {}

  /** `stop` is never sent: a server cuts it from the output, and does not say that it did. */
  private bodyFor({
    messages,
    sampling,
    seed,
  }: GenerationRequest): ChatCompletionCreateParamsStreaming {
    const limit = this.refused.has("max_tokens") ? "max_completion_tokens" : "max_tokens";
    return {
      model: this.facts.model,
      messages: messages as ChatCompletionMessageParam[],
      stream: true,
      temperature: sampling.temperature,
      top_p: sampling.topP,
      [limit]: sampling.maxTokens,
      seed: this.refused.has("seed") ? undefined : seed,
    };
  }
}

function refusedField(
  error: unknown,
  body: ChatCompletionCreateParamsStreaming,
): DispensableField | undefined {
  if (!(error instanceof APIError) || (error.status !== 400 && error.status !== 422)) return;
  const signs = { max_tokens: /\bmax_completion_tokens\b/, seed: /\bseed\b/ };
  return DISPENSABLE_FIELDS.find(
    (field) => body[field] !== undefined && signs[field].test(error.message),
  );
}

function readKey({ name, keyVariable }: Endpoint): string | null {
  if (keyVariable === null) return null;
  const key = process.env[keyVariable]?.trim();
  if (key) return key;
  throw new TomscopeError(
    "model-unavailable",
    `Endpoint "${name}" takes its key from ${keyVariable}, which is not set. Set it, then start tomscope again.`,
  );
}
