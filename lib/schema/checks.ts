import { z } from "zod";
import { ConventionName } from "./convention.ts";
import { Rate } from "./rate.ts";
import { Verdict } from "./record.ts";

/** How a run does on some belief questions. */
export const Scores = z.object({
  accuracy: Rate,
  genuine: Rate.describe("Of the judged traces whose question the engine answers."),
  contradicted: z.number().int().describe("Graded traces whose gold the engine contradicts."),
  byEngine: Rate.describe("`accuracy`, with the derived answer in place of contradicted gold."),
});
export type Scores = z.infer<typeof Scores>;
export type ScoreName = "accuracy" | "genuine";

export const ShortcutScore = z.object({ name: z.string(), accuracy: Rate });
export type ShortcutScore = z.infer<typeof ShortcutScore>;

export const ShortcutFit = ShortcutScore.extend({
  explains: Rate.describe("The run's answers that equal the shortcut's."),
  explainsWrong: Rate.describe("The same among its wrong answers."),
  whereItFails: Scores,
});
export type ShortcutFit = z.infer<typeof ShortcutFit>;

export const GivenCounts = z
  .object({
    model: z.number().int(),
    disputed: z.number().int().describe("Of a model's, those whose answer is at odds with gold."),
    edited: z.number().int(),
  })
  .describe("Questions whose story's events were proposed by a model, or edited.");
export type GivenCounts = z.infer<typeof GivenCounts>;

/** What the checker finds in a run. All is on belief questions, but for `byOrder` and `gold`. */
export const RunChecks = z
  .object({
    belief: Scores,
    verdicts: z.record(Verdict, z.number().int()).describe("Of all traces, controls included."),
    shortcutShare: Rate.describe(
      "Traces judged `shortcut`, of those that `genuine` is a share of.",
    ),
    coverage: z.object({
      derived: Rate.describe("Traces whose question the engine answers."),
      judged: Rate.describe("Traces that were judged."),
      given: GivenCounts,
      steps: z.object({ checked: z.number().int(), all: z.number().int() }),
    }),
    byOrder: z.array(
      z.object({
        order: z.number().int(),
        accuracy: Rate,
        bestShortcut: ShortcutScore.nullable(),
      }),
    ),
    shortcuts: z.array(ShortcutFit).describe("The most accurate first."),
    bestExplanation: z.string().nullable().describe("The shortcut that explains most answers."),
    whereAllFail: Scores.describe("Where no shortcut that reads the story is right."),
    gold: z.object({
      contradicted: z.number().int(),
      published: Rate.describe("Accuracy by gold, where there is a derived answer too."),
      derived: Rate.describe("Accuracy by the derived answer, on the same traces."),
    }),
  })
  .meta({ id: "RunChecks" });
export type RunChecks = z.infer<typeof RunChecks>;

/** What the engine and the shortcuts make of a dataset. */
export const DatasetAudit = z
  .object({
    derived: Rate.describe("Items that the engine answers."),
    contradicted: Rate.describe("Of those with gold too, the ones where the two differ."),
    given: GivenCounts,
    conventions: z.array(z.object({ name: ConventionName, items: z.number().int() })),
    byOrder: z.array(
      z.object({
        order: z.number().int(),
        items: z.number().int(),
        contradicted: Rate,
        shortcuts: z.array(ShortcutScore),
      }),
    ),
    shortcuts: z.array(ShortcutScore).describe("On belief questions, the most accurate first."),
    allFail: Rate.describe("Belief questions on which no shortcut that reads the story is right."),
    slices: z.array(
      z.object({
        key: z.string(),
        values: z.array(z.object({ value: z.string(), items: z.number().int() })),
      }),
    ),
  })
  .meta({ id: "DatasetAudit" });
export type DatasetAudit = z.infer<typeof DatasetAudit>;
