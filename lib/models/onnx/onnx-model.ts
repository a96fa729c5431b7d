import type { PreTrainedTokenizer } from "@huggingface/transformers";
import { oneLine, rootMessage } from "#lib/models/describe-error.ts";
import type {
  GenerationHooks,
  GenerationRequest,
  Model,
  ScoringRequest,
} from "#lib/models/model.ts";
import { ReplyText } from "#lib/models/reply-text.ts";
import type { Call } from "#lib/schema/call.ts";
import { isTomscopeError, TomscopeError } from "#lib/schema/errors.ts";
import type { ModelFacts } from "#lib/schema/model.ts";
import { chatPrompt } from "./chat-prompt.ts";
import type { Engine } from "./engine.ts";
import { createSampler } from "./sampler.ts";
import { TokenText } from "./token-text.ts";

/** Generates from a loaded network. It uses no Node API, unlike the code that loads one. */
export class OnnxModel implements Model {
  readonly canContinue = true;
  readonly width: number;
  private readonly endTokens: Set<unknown>;
  private readonly contextLength: number;

  constructor(
    readonly facts: ModelFacts,
    private readonly engine: Engine,
    private readonly tokenizer: PreTrainedTokenizer,
  ) {
    const { network } = engine;
    this.width = engine.rows;
    // Any of the three files may name the token that ends a turn, and each may name several.
    const config = network.config as { eos_token_id?: unknown };
    const sources = [network.generation_config, config, tokenizer];
    this.endTokens = new Set(sources.flatMap((source) => source?.eos_token_id));
    this.contextLength = network.config.max_position_embeddings ?? tokenizer.model_max_length;
  }

  generate(request: GenerationRequest, hooks: GenerationHooks = {}): Promise<Call> {
    return this.inference(() => this.reply(request, hooks));
  }

  score({ context, continuations }: ScoringRequest, signal?: AbortSignal): Promise<number[]> {
    return this.inference(async () => {
      const start = this.tokenizer.encode(context);
      // Alone, a continuation's first word may be cut into other tokens than it is in its place.
      const ends = continuations.map((text) =>
        this.withinContext(this.tokenizer.encode(context + text)).slice(start.length),
      );
      return this.engine.likelihoods(start, ends, signal);
    });
  }

  close(): Promise<void> {
    return this.engine.close();
  }

  private inference<Result>(work: () => Promise<Result>): Promise<Result> {
    return work().catch((cause: unknown) => {
      if (isTomscopeError(cause)) throw cause;
      const message = `${this.facts.model} failed while answering: ${oneLine(rootMessage(cause))}.`;
      throw new TomscopeError("model-failed", message, { cause });
    });
  }

  private async reply(request: GenerationRequest, hooks: GenerationHooks): Promise<Call> {
    const { messages, stopAfter, sampling, seed } = request;
    const { text: chat, prefill } = chatPrompt(this.tokenizer, request);
    const prompt = this.withinContext(this.tokenizer.encode(chat, { add_special_tokens: false }));
    const maxTokens = Math.min(sampling.maxTokens, this.contextLength - prompt.length);
    const sample = createSampler(sampling, seed);
    const reply = new ReplyText({ prefill, stopAfter }, hooks.onText);
    const text = new TokenText((tokens) => this.decode(tokens), prompt.slice(-1));

    let ended = false;
    let count = 0;
    const choose = (logits: Float32Array): number | null => {
      const token = sample(logits);
      count += 1;
      ended = this.endTokens.has(token);
      if (!ended) reply.append(text.push(token));
      return ended || reply.stopped || count === maxTokens ? null : token;
    };
    await this.engine.generate({ prompt, maxTokens, choose, signal: hooks.signal });
    reply.append(text.unfinished());
    const finishReason = ended || reply.stopped ? "stop" : "length";
    return { messages, prefill, output: reply.output, finishReason, seed };
  }

  private withinContext(prompt: number[]): number[] {
    if (prompt.length < this.contextLength) return prompt;
    throw new TomscopeError(
      "too-large",
      `The prompt is ${prompt.length} tokens long, and ${this.facts.model} has room for ` +
        `${this.contextLength}, reply included. Shorten the story or choose another model.`,
    );
  }

  private decode(tokens: number[]): string {
    return this.tokenizer.decode(tokens, { clean_up_tokenization_spaces: false });
  }
}
