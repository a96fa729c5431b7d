import { z } from "zod";

export const Message = z.object({ role: z.string(), content: z.string() });
export type Message = z.infer<typeof Message>;

/** One request to a model and its reply. A trace holds one or more, in order. */
export const Call = z
  .object({
    messages: z.array(Message).describe("Empty where an imported file has no prompt."),
    prefill: z.string().nullable().describe("The start of the reply, if the prompt supplied it."),
    output: z.string().describe("Exactly what the model wrote, without the prefill."),
    finishReason: z.string().nullable().describe("`stop`, `length`, or the provider's own word."),
    seed: z.number().int().nullable(),
  })
  .meta({ id: "Call" });
export type Call = z.infer<typeof Call>;

/** A call of which only the reply is known. */
export function callOf(output: string): Call {
  return { messages: [], prefill: null, output, finishReason: null, seed: null };
}
