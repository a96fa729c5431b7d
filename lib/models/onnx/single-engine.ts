import type { PreTrainedModel } from "@huggingface/transformers";
import pLimit from "p-limit";
import { throwIfCancelled } from "#lib/models/cancellation.ts";
import { Decoder } from "./decoder.ts";
import type { Engine, Generation } from "./engine.ts";

/** Inference may never reach the event loop, where a cancel message waits. */
async function heedCancel(signal: AbortSignal | undefined): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  throwIfCancelled(signal);
}

/** One sequence at a time, which any network on any device can do. */
export class SingleEngine implements Engine {
  readonly rows = 1;
  private readonly decoder: Decoder;
  private readonly inTurn = pLimit(1);

  constructor(readonly network: PreTrainedModel) {
    this.decoder = new Decoder(network);
  }

  generate({ prompt, choose, signal }: Generation): Promise<void> {
    return this.inTurn(async () => {
      let token = choose(await this.decoder.start(prompt, () => heedCancel(signal)));
      while (token !== null) {
        await heedCancel(signal);
        token = choose(await this.decoder.next(token));
      }
    });
  }

  likelihoods(context: number[], ends: number[][], signal?: AbortSignal): Promise<number[]> {
    return this.inTurn(() => this.decoder.likelihoods(context, ends, () => heedCancel(signal)));
  }

  close(): Promise<void> {
    return this.inTurn(async () => {
      this.decoder.forget();
      await this.network.dispose();
    });
  }
}
