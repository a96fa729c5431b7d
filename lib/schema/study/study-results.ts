import { z } from "zod";
import { LabelRequest, LabelValue } from "../label.ts";
import { Named } from "../named.ts";
import { Rate } from "../rate.ts";
import { Verdict } from "../record.ts";

/** Practice items are neither, and count in no figure but a person's practice score. */
export const DrawKind = z.enum(["sample", "doubtful"]);
export type DrawKind = z.infer<typeof DrawKind>;

/** How a trace got its final label. The last two have none. */
export const Standing = z.enum([
  "ruling",
  "unanimous",
  "majority",
  "single",
  "unsettled",
  "unlabelled",
]);
export type Standing = z.infer<typeof Standing>;

export const STANDING_TITLES: Record<Standing, string> = {
  ruling: "Ruled",
  unanimous: "Unanimous",
  majority: "By majority",
  single: "One label",
  unsettled: "Unsettled",
  unlabelled: "Not labelled",
};

/** Where the checker's first false step lies, against the one that people marked. */
export const ErrorMatch = z.enum(["same", "earlier", "later", "missed"]);
export type ErrorMatch = z.infer<typeof ErrorMatch>;

export const ERROR_MATCH_TITLES: Record<ErrorMatch, string> = {
  same: "The same step",
  earlier: "An earlier step",
  later: "A later step",
  missed: "No false step",
};

export const RatedLabel = LabelValue.extract(["shortcut", "genuine"]);
export type RatedLabel = z.infer<typeof RatedLabel>;

const Count = z.number().int();

const Coefficient = z.object({
  value: z.number().nullable().describe("`null` where it is undefined."),
  interval: Rate.shape.interval.describe(
    "95%, from resampling stories. `null` where no resample differs.",
  ),
  n: Count.describe("Traces."),
});
export type Coefficient = z.infer<typeof Coefficient>;

const Confusion = z
  .array(z.object({ row: Verdict, column: LabelValue, traces: Count }))
  .describe("The cells that are not 0.");
export type Confusion = z.infer<typeof Confusion>;

const PairAgreement = z.object({
  first: z.string(),
  second: z.string(),
  kappa: z.number().nullable(),
  agreed: Rate,
  confusion: Confusion.describe("The first person's labels are the rows."),
});
export type PairAgreement = z.infer<typeof PairAgreement>;

const CheckerAgreement = z.object({
  judged: Rate.describe("Of traces with a final label, those whose verdict is one of the labels."),
  agreed: Rate.describe("Of the judged ones."),
  kappa: Coefficient,
  confusion: Confusion.describe("Verdicts are the rows, and final labels the columns."),
  unsettled: Count.describe("Left out, for want of a final label."),
  withEachLabel: Rate.describe("Of single labels on judged traces, unsettled ones included."),
  sameFirstError: Rate.describe("Of traces in which people marked one."),
  firstError: z.record(ErrorMatch, Count),
});
export type CheckerAgreement = z.infer<typeof CheckerAgreement>;

const Agreement = z.object({
  kind: DrawKind,
  alpha: Coefficient,
  unanimous: Rate.describe("Of traces with two labels or more."),
  confusion: Confusion.describe("Traces on which any two people gave these labels. Symmetric."),
  pairs: z.array(PairAgreement),
  checker: CheckerAgreement,
});
export type Agreement = z.infer<typeof Agreement>;

const AnnotatorFigures = z.object({
  annotator: z.string(),
  labels: Count,
  byLabel: z.record(LabelValue, Count),
  withOthers: Rate.describe("Of pairs of their label and another's on a trace, the equal ones."),
  medianSeconds: z.number().nullable(),
  practice: z.object({ right: Count, tried: Count }).describe("First tries only."),
  skips: Count,
});
export type AnnotatorFigures = z.infer<typeof AnnotatorFigures>;

const WeightedRate = z.object({
  ...Rate.shape,
  hits: z.number().describe("Not weighted. An unsettled trace adds its share of the labels."),
});

const RunRates = z.object({
  run: Named,
  shortcut: WeightedRate,
  genuine: WeightedRate,
  drawn: Count.describe("Sampled traces on a belief question, labelled or not."),
  unsettled: Count,
  covered: z.number().describe("The share of the run that lies in strata with a label."),
});
export type RunRates = z.infer<typeof RunRates>;

export const StudyResults = z
  .object({
    id: z.string(),
    name: z.string(),
    labels: Count,
    standings: z.record(Standing, Count),
    disputed: Count.describe("Traces whose labels differ, ruled on or not."),
    awaitingRuling: Count.describe("Disputed traces without a ruling."),
    rates: z.array(RunRates).describe("From the sample alone, weighted for how it was drawn."),
    controls: Count.describe("Sampled questions about a fact, which the rates leave out."),
    undrawn: Count.describe("Traces in strata from which none was drawn."),
    agreement: z.array(Agreement).describe("Doubtful traces are harder, so each kind has its own."),
    annotators: z.array(AnnotatorFigures),
  })
  .meta({ id: "StudyResults" });
export type StudyResults = z.infer<typeof StudyResults>;

/** The traces behind a figure. All that is given must hold. */
export const StudySelection = z
  .object({
    kind: DrawKind,
    run: z.string(),
    rate: RatedLabel.describe("Those that add to this rate."),
    standing: Standing,
    labels: z.enum(["several", "differ"]),
    first: z.string().describe("A person who labelled it."),
    firstLabel: LabelValue.describe("The label of `first`, or of anybody."),
    second: z.string().describe("Another person who labelled it."),
    secondLabel: LabelValue,
    final: LabelValue,
    verdict: Verdict,
    checker: z.enum(["agrees", "differs"]).describe("With the final label."),
    firstError: ErrorMatch,
  })
  .partial();
export type StudySelection = z.infer<typeof StudySelection>;

export const StudyEntry = z.object({
  id: z.string().describe("The trace's."),
  finalLabel: LabelValue.nullable(),
  standing: Standing,
});
export type StudyEntry = z.infer<typeof StudyEntry>;

export const RulingRequest = LabelRequest.omit({ annotator: true, tags: true, seconds: true })
  .extend({ trace: z.string() })
  .meta({ id: "RulingRequest" });
export type RulingRequest = z.infer<typeof RulingRequest>;

export const StudyExportFormat = z.enum(["jsonl", "csv", "stepwise"]);
export type StudyExportFormat = z.infer<typeof StudyExportFormat>;
