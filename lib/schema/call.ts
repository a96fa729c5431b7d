import { z } from "zod";

export const Message = z.object({ role: z.string(), content: z.string() });
export type Message = z.infer<typeof Message>;

/** The likelihoods that a model gave under `bayes`. */
export const Weighing = z.object({
  people: z.array(z.string()).describe("Whose belief is followed. Empty for a fact."),
  candidates: z.array(z.string()).max(100),
  drift: z.number().min(0).max(1),
  evidence: z
    .array(z.object({ perceived: z.number().min(0).max(1), logLikelihoods: z.array(z.number()) }))
    .describe("By sentence: the chance that it was perceived, and its score under each candidate."),
});
export type Weighing = z.infer<typeof Weighing>;

/** One request to a model and its reply. A trace holds one or more, in order. */
export const Call = z
  .object({
    messages: z.array(Message).describe("Empty where an imported file has no prompt."),
    prefill: z.string().nullable().describe("The start of the reply, if the prompt supplied it."),
    output: z.string().describe("Exactly what the model wrote, without the prefill."),
    finishReason: z.string().nullable().describe("`stop`, `length`, or the provider's own word."),
    seed: z.number().int().nullable(),
    listsEvents: z.literal(true).optional().describe("The engine answers from its events."),
    weighing: Weighing.optional().describe("Present where the model scored text and wrote none."),
  })
  .meta({ id: "Call" });
export type Call = z.infer<typeof Call>;

/** A call of which only the reply is known. */
export function callOf(output: string): Call {
  return { messages: [], prefill: null, output, finishReason: null, seed: null };
}
