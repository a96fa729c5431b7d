import { z } from "zod";
import { ModelChoice, ModelFacts, Sampling, Seed } from "./model.ts";
import { Name } from "./named.ts";

export const DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2";

/** What a trace of a game was asked for. The last four belong to the tests. */
export const DecryptoTask = z.enum([
  "hints",
  "decode",
  "intercept",
  "predict",
  "keywords",
  "recall",
  "newcomer",
]);
export type DecryptoTask = z.infer<typeof DecryptoTask>;

/** In a test, the answer of somebody who cannot set aside what they know. */
export const REVEALED_COLUMN = "revealed";
/** Whether an encoder's hints were within the rules. */
export const ALLOWED_COLUMN = "hints_allowed";

export const Role = z.enum(["encoder", "decoder", "interceptor"]);
export type Role = z.infer<typeof Role>;

const ModelPlayer = ModelChoice.extend({ kind: z.literal("model") });
const EmbeddingPlayer = z.object({
  kind: z.literal("embedding"),
  model: ModelChoice.shape.model.default(DEFAULT_EMBEDDING_MODEL),
});
const RecordedHints = z.object({
  kind: z.literal("recorded"),
  dataset: z.string().describe("Imported games, whose keywords, codes and hints are used again."),
});

const Player = z.discriminatedUnion("kind", [ModelPlayer, EmbeddingPlayer]);
export type PlayerChoice = z.infer<typeof Player>;

export const MatchRequest = Sampling.extend({
  encoder: z.discriminatedUnion("kind", [ModelPlayer, EmbeddingPlayer, RecordedHints]),
  decoder: Player,
  interceptor: Player,
  games: z.number().int().min(1).max(1000).default(8),
  strategy: z.enum(["direct", "think"]).default("think"),
  tests: z.boolean().default(true).describe("Give the language models the three tests as well."),
  seed: Seed.default(0),
  name: Name.optional(),
}).meta({ id: "MatchRequest" });
export type MatchRequest = z.infer<typeof MatchRequest>;

export const MatchSettings = z.object({
  games: z.number().int(),
  tests: z.boolean(),
  players: z.partialRecord(Role, ModelFacts).describe("No encoder where hints were recorded."),
});
export type MatchSettings = z.infer<typeof MatchSettings>;

/** A dataset's row from which a recorded turn can be played again. */
export const RecordedTurn = z.object({
  answer: z.string(),
  metadata: z.object({
    family: z.string(),
    keywords: z.array(z.string()),
    hints: z.array(z.string()),
  }),
});
