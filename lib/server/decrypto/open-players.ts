import type { Embedder, Model } from "#lib/models/model.ts";
import { openModel } from "#lib/models/open-model.ts";
import { type MatchSettings, type PlayerChoice, Role } from "#lib/schema/decrypto.ts";
import { Sampling } from "#lib/schema/model.ts";
import type { ChosenModel } from "#lib/server/jobs/model-job.ts";
import type { WorkHooks } from "#lib/server/jobs/stored-job.ts";
import { cacheDirectory } from "#lib/server/paths.ts";
import { embeddingPlayer } from "#lib/strategies/decrypto/embedding-player.ts";
import { modelPlayer } from "#lib/strategies/decrypto/model-player.ts";
import type { Player } from "#lib/strategies/decrypto/player.ts";
import type { MatchPlan } from "./start-match.ts";

export type Players = Record<"decoder" | "interceptor", Player> & { encoder?: Player };

/** A model that has several roles is loaded once. `earlier` pins a resumed match's revisions. */
export async function withPlayers(
  plan: MatchPlan,
  earlier: MatchSettings["players"],
  hooks: WorkHooks,
  work: (players: Players) => Promise<void>,
): Promise<void> {
  const loaded: (Model | Embedder)[] = [];

  async function open(
    { request, endpoint }: ChosenModel<PlayerChoice>,
    role: Role,
  ): Promise<Player> {
    const options = {
      cacheDirectory: cacheDirectory(),
      revision: earlier[role]?.revision,
      ...hooks,
    };
    if (request.kind === "embedding") {
      const { openEmbedder } = await import("#lib/models/onnx/open-embedder.ts");
      const embedder = await openEmbedder(request.model, options);
      loaded.push(embedder);
      return embeddingPlayer(embedder);
    }
    const model = await openModel(request, { ...options, endpoint });
    loaded.push(model);
    return modelPlayer(
      { model, sampling: Sampling.parse(plan), signal: hooks.signal },
      plan.strategy,
    );
  }

  try {
    const byChoice = new Map<string, Player>();
    const players: Partial<Players> = {};
    for (const role of Role.options) {
      const chosen = plan.players[role];
      if (!chosen) continue;
      const player = byChoice.get(JSON.stringify(chosen)) ?? (await open(chosen, role));
      byChoice.set(JSON.stringify(chosen), player);
      players[role] = player;
    }
    await work(players as Players);
  } finally {
    await Promise.all(loaded.map((model) => model.close()));
  }
}
