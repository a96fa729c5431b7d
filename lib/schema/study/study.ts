import { z } from "zod";
import { LabelValue } from "../label.ts";
import { Seed } from "../model.ts";
import { Verdict } from "../record.ts";

export const MAX_STUDY_TRACES = 10_000;
export const MAX_STRATA = 3;
export const MAX_OVERLAP = 20;
export const MAX_TAGS = 9;
export const MAX_PRACTICE_ITEMS = 20;
export const MAX_STUDY_NAME_LENGTH = 200;
export const MAX_INSTRUCTIONS_LENGTH = 20_000;
export const MAX_FEEDBACK_LENGTH = 2000;

export const PracticeItem = z.object({
  trace: z.string().describe("A trace's id. It is kept out of the sample."),
  label: LabelValue,
  feedback: z
    .string()
    .max(MAX_FEEDBACK_LENGTH)
    .describe("Shown with the right label once it has been tried."),
});
export type PracticeItem = z.infer<typeof PracticeItem>;

/** Verdicts of traces that the rubric has no label for. */
export const Unratable = Verdict.extract(["control", "no-reasoning"]);
export type Unratable = z.infer<typeof Unratable>;

const StudyName = z
  .string()
  .trim()
  .min(1, "Give the study a name.")
  .max(MAX_STUDY_NAME_LENGTH)
  .describe("Annotators see it.");
const Instructions = z.string().max(MAX_INSTRUCTIONS_LENGTH).describe("Shown above the rubric.");

export const StudyRequest = z
  .object({
    name: StudyName,
    filter: z
      .string()
      .max(4000)
      .describe("The traces to draw from, as the query of `GET /traces`: `run=a&run=b`."),
    leaveOut: z
      .array(Unratable)
      .default(Unratable.options)
      .describe("Questions of fact, and traces of which no reasoning was asked."),
    sampling: z
      .enum(["stratified", "random", "doubtful"])
      .default("stratified")
      .describe("`doubtful` takes those that the checker is least sure of, and gives no rates."),
    strata: z
      .array(z.string())
      .max(MAX_STRATA)
      .default(["run"])
      .describe(
        "For `stratified`: facets, always with `run`. Each combination gets an equal share.",
      ),
    size: z.number().int().min(1).max(MAX_STUDY_TRACES),
    doubtful: z
      .number()
      .int()
      .min(0)
      .max(MAX_STUDY_TRACES)
      .default(0)
      .describe("Doubtful traces to add to a sample. They are kept out of its rates."),
    seed: Seed.default(0),
    overlap: z.number().int().min(1).max(MAX_OVERLAP).default(2).describe("People for each trace."),
    instructions: Instructions.default(""),
    tags: z
      .array(z.string().trim().min(1).max(40, "Keep each tag to 40 characters."))
      .max(MAX_TAGS, `Give at most ${MAX_TAGS} tags.`)
      .default([]),
    practice: z.array(PracticeItem).max(MAX_PRACTICE_ITEMS).default([]),
    lanes: z
      .boolean()
      .default(true)
      .describe("Whether belief lanes and the true answer are shown."),
  })
  .meta({ id: "StudyRequest" });
export type StudyRequest = z.infer<typeof StudyRequest>;

export const StudyItemKind = z.enum(["sample", "doubtful", "practice"]);
export type StudyItemKind = z.infer<typeof StudyItemKind>;

export const AssignmentState = z.enum(["held", "labelled", "skipped"]);
export type AssignmentState = z.infer<typeof AssignmentState>;

export const Stratum = z.object({
  key: z.string().describe("Its facets, as a query: `run=a&order=2`. Empty in a random sample."),
  population: z.number().int().describe("The traces that it was drawn from."),
  drawn: z.number().int(),
});
export type Stratum = z.infer<typeof Stratum>;

export const Study = StudyRequest.extend({
  id: z.string(),
  isOpen: z.boolean().describe("A closed study hands out no more traces."),
  drawn: z.array(Stratum),
  runs: z.array(z.string()).optional().describe("Those in the filter when the sample was drawn."),
  progress: z.object({ labels: z.number().int(), wanted: z.number().int() }),
  createdAt: z.iso.datetime(),
}).meta({ id: "Study" });
export type Study = z.infer<typeof Study>;

/** Strict, so that a script which tries to change the sample is told that it cannot. */
export const StudyChange = z
  .strictObject({ name: StudyName, instructions: Instructions, isOpen: Study.shape.isOpen })
  .partial()
  .meta({ id: "StudyChange" });
export type StudyChange = z.infer<typeof StudyChange>;

export const SampleRequest = StudyRequest.pick({
  filter: true,
  leaveOut: true,
  sampling: true,
  strata: true,
  size: true,
  doubtful: true,
}).extend({
  practice: z
    .array(PracticeItem.pick({ trace: true }))
    .max(MAX_PRACTICE_ITEMS)
    .default([]),
});
export type SampleRequest = z.infer<typeof SampleRequest>;

export const SamplePreview = z.object({
  population: z.number().int().describe("The traces that can be drawn."),
  leftOut: z
    .record(Unratable, z.number().int())
    .describe("In the filter, whether left out or not."),
  drawn: z.array(Stratum),
  doubtful: z.number().int(),
  problem: z.string().nullable().describe("Why no study can be made of it."),
});
export type SamplePreview = z.infer<typeof SamplePreview>;

export const PersonProgress = z.object({
  annotator: z.string(),
  labelled: z.number().int(),
  skipped: z.number().int(),
  held: z.number().int(),
  practised: z.number().int(),
  lastLabelAt: z.iso.datetime().nullable(),
});
export type PersonProgress = z.infer<typeof PersonProgress>;

export const StudyDetail = Study.extend({
  people: z.array(PersonProgress),
  traces: z.object({
    all: z.number().int(),
    doubtful: z.number().int(),
    finished: z.number().int().describe("Those with `overlap` labels."),
  }),
}).meta({ id: "StudyDetail" });
export type StudyDetail = z.infer<typeof StudyDetail>;
