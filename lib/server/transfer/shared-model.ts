import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import type { Model } from "#lib/models/model.ts";
import type { Call } from "#lib/schema/call.ts";

/** Arms keep in step, so a prompt comes again soon or never. */
const REMEMBERED_PROMPTS = 4096;

/** One model for all arms: they share its open requests, and a greedy prompt is asked once. */
export function shareModel(model: Model, concurrency: number): Model {
  const limit = pLimit(concurrency);
  const replies = new LRUCache<string, Promise<Call>>({ max: REMEMBERED_PROMPTS });
  return {
    get facts() {
      return model.facts;
    },
    canContinue: model.canContinue,
    close: () => model.close(),
    score: (request, signal) => limit(() => model.score(request, signal)),
    generate(request, hooks) {
      const key = JSON.stringify(request);
      const reply = replies.get(key) ?? limit(() => model.generate(request, hooks));
      if (request.sampling.temperature === 0) replies.set(key, reply);
      return reply;
    },
  };
}
