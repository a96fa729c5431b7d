import { z } from "zod";
import { Rate } from "../rate.ts";

/** Says which kind of twin a row is, within its family. */
export const TWIN_COLUMN = "twin";
export const ORIGINAL_TWIN = "original";

export const FamilyScores = z.object({
  allRight: Rate.describe("Families in which every answer is right."),
  whereOriginalRight: Rate.describe("The same, among families whose original is answered right."),
  byTwin: z.array(z.object({ twin: z.string(), accuracy: Rate })),
});
export type FamilyScores = z.infer<typeof FamilyScores>;

const Filter = z.record(z.string(), z.array(z.string())).describe("Lists questions of this kind.");

const TracePair = z.object({ belief: z.string(), action: z.string() });
export type TracePair = z.infer<typeof TracePair>;

/** Over pairs of a belief question and an action question, on one person in one story. */
export const KnowingScores = z.object({
  belief: Rate,
  action: Rate,
  gap: Rate.describe("Pairs with a right belief and a wrong action."),
  gapWhereKnown: Rate.describe("The same, among pairs with a right belief."),
  gaps: z.array(TracePair).describe("The ids of the traces in those pairs."),
  beliefFacets: Filter,
  actionFacets: Filter,
  beliefRuns: z.array(z.string()).describe("The runs that answered the belief questions."),
});
export type KnowingScores = z.infer<typeof KnowingScores>;

export const NamedRate = z.object({
  name: z.string(),
  title: z.string(),
  rate: Rate,
  facets: Filter,
});
export type NamedRate = z.infer<typeof NamedRate>;

export const ProbeScores = z
  .object({
    run: z.string(),
    families: FamilyScores.nullable().describe("`null` where the run has no twins."),
    knowing: KnowingScores.nullable().describe("`null` where it has no such pairs."),
    questionSets: z.array(NamedRate).describe("FANToM's all-or-nothing scores."),
    decrypto: z.array(NamedRate).describe("A game's play and tests."),
  })
  .meta({ id: "ProbeScores" });
export type ProbeScores = z.infer<typeof ProbeScores>;
