import { z } from "zod";
import { Call, Message } from "../call.ts";
import { Failure } from "../errors.ts";
import { Endpoint, ModelChoice, ModelFacts, Precision, Sampling } from "../model.ts";

const Generation = z.object({
  messages: z.array(Message),
  prefill: z.string().nullable(),
  stopAfter: z.array(z.string()),
  sampling: Sampling,
  seed: z.number(),
});
const Scoring = z.object({ context: z.string(), continuations: z.array(z.string()) });

/** Some requests to one model. With none, it only asks what the model is. */
export const Chunk = z
  .object({
    model: z.object({
      request: ModelChoice,
      endpoint: Endpoint.nullable(),
      revision: z.string().nullable(),
      concurrency: z.number().int().describe("Open requests to an endpoint, for each worker."),
    }),
    requests: z.array(z.union([Generation, Scoring])),
  })
  .meta({ id: "Chunk" });
export type Chunk = z.infer<typeof Chunk>;

/** The same model, with the revision and precision that loading it settled. */
export function pinnedTo(
  { backend, revision, precision }: ModelFacts,
  model: Chunk["model"],
): Chunk["model"] {
  if (backend !== "onnx") return model;
  return {
    ...model,
    revision,
    request: { ...model.request, precision: Precision.parse(precision) },
  };
}

const Failed = z.object({ error: Failure });
const Reply = z.union([
  z.object({ call: Call.omit({ messages: true }) }),
  z.object({ scores: z.array(z.number()) }),
  Failed,
]);
export type ChunkReply = z.infer<typeof Reply>;

export const ChunkResult = z
  .union([
    z.object({ facts: ModelFacts, canContinue: z.boolean(), replies: z.array(Reply) }),
    Failed.describe("The model could not be loaded."),
  ])
  .meta({ id: "ChunkResult" });
export type ChunkResult = z.infer<typeof ChunkResult>;
