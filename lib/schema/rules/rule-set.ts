import { z } from "zod";
import { MAX_NAME_LENGTH } from "../named.ts";

export const MOST_RULES_IN_SET = 50;
const LONGEST_SAVED_RULE = 2000;

export const RuleSetContent = z.object({
  name: z.string().trim().min(1, "Give the set a name.").max(MAX_NAME_LENGTH),
  rules: z
    .array(z.string().trim().min(1).max(LONGEST_SAVED_RULE))
    .min(1, "A set needs at least one rule.")
    .max(MOST_RULES_IN_SET, `A set holds at most ${MOST_RULES_IN_SET} rules.`),
});
export type RuleSetContent = z.infer<typeof RuleSetContent>;

/** Rules that a person has put together, kept as they were written. */
export const RuleSet = z
  .object({ id: z.string(), ...RuleSetContent.shape, createdAt: z.iso.datetime() })
  .meta({ id: "RuleSet" });
export type RuleSet = z.infer<typeof RuleSet>;
