import { z } from "zod";
import { countOf } from "#lib/text/wording.ts";
import { Terms } from "../dataset.ts";

export const PreviewRecord = z.object({
  story: z.string(),
  question: z.string(),
  answer: z.string().nullable(),
  output: z.string().nullable(),
});
export type PreviewRecord = z.infer<typeof PreviewRecord>;

/** What importing a file would store, as far as its start tells. */
export const Preview = z.object({
  format: z.string(),
  formatName: z.string().describe("In plain words."),
  kind: z.enum(["run", "dataset", "archive"]),
  datasets: z.array(Terms.pick({ credit: true, licence: true }).extend({ name: z.string() })),
  runs: z.array(z.object({ name: z.string(), model: z.string().nullable() })),
  companions: z.array(z.string()).describe("The files that are read as part of it."),
  records: z.number().int().describe("Of an archive, its traces."),
  labels: z.number().int(),
  isWhole: z.boolean().describe("It was read through. If not, its counts and lists may grow."),
  checker: z.object({
    tried: z.number().int().describe("The first records."),
    answered: z.number().int().describe("Those of them whose answer the checker derives."),
    obstacle: z.string().nullable().describe("Why it first could not."),
  }),
  notices: z.array(z.string()),
  alreadyStored: z.boolean().nullable().describe("`null` if that would take long to find out."),
});
export type Preview = z.infer<typeof Preview>;

const NOUNS = { run: "record", dataset: "question", archive: "trace" };
const KINDS = { run: "Run", dataset: "Dataset", archive: "Archive" };

function atLeast({ isWhole }: Preview, count: number, noun: string): string {
  const amount = countOf(count, noun);
  return isWhole ? amount : `at least ${amount}`;
}

/** Such as "Run, at least 1,200 records". */
export function describeContent(preview: Preview): string {
  const { kind, runs, records, labels, isWhole } = preview;
  if (isWhole && records === 0 && kind !== "archive") return "Nothing to store";
  return [
    kind === "run" && runs.length > 1 ? `${runs.length} runs` : KINDS[kind],
    atLeast(preview, records, NOUNS[kind]),
    ...(labels > 0 ? [atLeast(preview, labels, "label revision")] : []),
  ].join(", ");
}

export function describeChecker({ checker, records, isWhole }: Preview): string {
  const { tried, answered, obstacle } = checker;
  const sample = isWhole && tried === records ? `${tried}` : `the first ${tried}`;
  const reach = `Derives the answer for ${answered === 0 ? "none" : answered} of ${sample}.`;
  return obstacle ? `${reach} ${obstacle}` : reach;
}
