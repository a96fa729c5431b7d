import { z } from "zod";
import { Rate } from "../rate.ts";
import { RuleStatus } from "../record.ts";
import { Run, RunHeading } from "../run.ts";

const Count = z.number().int();
const Copies = Count.describe("Those worded as an example rule of tomscope's prompts is.");

/** Rules that say the same, across runs. */
export const RuleGroup = z
  .object({
    key: z.string().describe("The group's fixed wording, or `unread` or `particular`."),
    logic: z.unknown().describe("For the page, which runs it. Its form may change."),
    wording: z.string().nullable().describe("One that says the same with no story beside it."),
    written: Count.describe("How many times."),
    copies: Copies,
    wordings: Count,
    runs: z.array(z.string()).describe("The ids of the runs that wrote it."),
    accuracy: Rate.describe("Of the traces that wrote it."),
  })
  .meta({ id: "RuleGroup" });
export type RuleGroup = z.infer<typeof RuleGroup>;

export const RuleLibrary = z.object({
  groups: z.array(RuleGroup).describe("The 200 most written, in that order."),
  totalGroups: Count,
  written: Count,
  unread: Count,
  particular: Count.describe("Rules that were read, but cannot be taken out of their story."),
  setAside: z
    .array(
      z.object({
        source: z.enum(["simulator", "probes"]),
        written: Count,
        runs: z.array(z.string()),
      }),
    )
    .describe("Rules that are in no group or other figure: the simulator's, and story probes'."),
});
export type RuleLibrary = z.infer<typeof RuleLibrary>;

export const RuleGroupDetail = RuleGroup.extend({
  commonest: z
    .array(
      z.object({
        text: z.string(),
        written: Count,
        isCopy: z.boolean(),
        runs: z.array(z.string()),
        trace: z.string(),
      }),
    )
    .describe("The 100 most written wordings, each with its runs and a trace that has it."),
  writers: z.array(RunHeading.extend({ size: Run.shape.size, written: Count, copies: Copies })),
  statuses: z.partialRecord(RuleStatus, Count).describe("In the stories that it was written for."),
  followed: Rate.describe("Accuracy of the traces whose answer is the one that it predicts."),
  others: Rate.describe("Accuracy of the same runs' traces that did not write it."),
});
export type RuleGroupDetail = z.infer<typeof RuleGroupDetail>;
