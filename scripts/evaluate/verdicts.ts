import { readFileSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { groupBy } from "#lib/lists/grouping.ts";
import { type CheckedRecord, Verdict } from "#lib/schema/record.ts";
import { cohensKappa } from "#lib/stats/agreement.ts";
import { bootstrapInterval } from "#lib/stats/bootstrap.ts";
import { sharedFiles, sharedPath } from "#lib/testing/shared-data.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { rowsIn } from "./rows.ts";
import { type Share, share, shareCell, table } from "./tables.ts";

const ModelLabel = z.object({
  file: z.string(),
  record: z.number(),
  label: Verdict,
  firstError: z.string().nullable(),
  sure: z.boolean(),
});

export type LabelledTrace = z.infer<typeof ModelLabel> & {
  checked: CheckedRecord;
  /** The checker was written without reading the traces on the file's even-numbered lines. */
  isHeldOut: boolean;
};

async function checkFile(name: string): Promise<CheckedRecord[]> {
  const file = sharedFiles("traces-hitom").find((found) => path.basename(found).includes(name));
  if (!file) throw new Error(`No published run is called ${name}.`);
  return (await rowsIn(file)).map((row) => checkRow(row));
}

/** Seventy more traces, labelled by a language model that saw neither the checker nor its verdicts. */
const HELD_OUT_LABELS = "scripts/evaluate/model-labelled-held-out.jsonl";

export async function labelledTraces(
  labelFile = sharedPath("labels", "model-labelled.jsonl"),
): Promise<LabelledTrace[]> {
  const lines = readFileSync(labelFile, "utf8").trim().split("\n");
  const files = new Map<string, CheckedRecord[]>();
  const traces: LabelledTrace[] = [];
  for (const [index, line] of lines.entries()) {
    const label = ModelLabel.parse(JSON.parse(line));
    const records = files.get(label.file) ?? (await checkFile(label.file));
    files.set(label.file, records);
    const checked = records[label.record];
    if (!checked) throw new Error(`${label.file} has no record ${label.record}.`);
    traces.push({ ...label, checked, isHeldOut: index % 2 === 1 });
  }
  return traces;
}

/** An `unchecked` verdict counts as a disagreement. */
export function verdictKappa(traces: LabelledTrace[]): number | null {
  return cohensKappa(traces.map(({ label, checked }) => [label, checked.verdict ?? "unchecked"]));
}

function hasFalseStep({ checked }: LabelledTrace): boolean {
  return checked.firstError !== null;
}

export function errorsFound(traces: LabelledTrace[]): Share {
  return share(
    traces.filter(({ firstError }) => firstError !== null),
    hasFalseStep,
  );
}

export function falseAlarms(traces: LabelledTrace[]): Share {
  return share(
    traces.filter(({ firstError }) => firstError === null),
    hasFalseStep,
  );
}

function sameFirstError(traces: LabelledTrace[]): Share {
  return share(
    traces.filter(({ firstError }) => firstError !== null),
    ({ checked, firstError }) => {
      const step = checked.steps[checked.firstError ?? -1];
      return step !== undefined && `${step.marker} ${step.text}`.includes(firstError ?? "");
    },
  );
}

export async function placeholderShortcuts(): Promise<Share> {
  const records = await checkFile("ckpt_Qwen2.5-0.5B");
  return share(
    records.filter(({ order }) => order !== 0),
    ({ verdict }) => verdict === "shortcut",
  );
}

function kappaCell(traces: LabelledTrace[]): string {
  const clusters = [...groupBy(traces, ({ checked }) => checked.story).values()];
  const interval = bootstrapInterval(clusters, verdictKappa);
  const range = `${interval?.low.toFixed(2)}–${interval?.high.toFixed(2)}`;
  return `${verdictKappa(traces)?.toFixed(2)} (${range}; n=${traces.length})`;
}

function confusion(traces: LabelledTrace[]): string {
  const labels = Verdict.options.filter((value) => traces.some(({ label }) => label === value));
  const verdicts = Verdict.options.filter((value) =>
    traces.some(({ checked }) => checked.verdict === value),
  );
  const count = (label: Verdict, verdict: Verdict): string =>
    String(
      traces.filter((trace) => trace.label === label && trace.checked.verdict === verdict).length,
    );
  return table([
    ["Model label ↓, verdict →", ...verdicts],
    ...labels.map((label) => [label, ...verdicts.map((verdict) => count(label, verdict))]),
  ]);
}

/** How far verdicts and false steps agree with the model-labelled traces, with 95% intervals. */
export async function verdictFigures(): Promise<string> {
  const all = await labelledTraces();
  const groups = [
    all,
    all.filter(({ isHeldOut }) => isHeldOut),
    await labelledTraces(HELD_OUT_LABELS),
  ];
  const row = (title: string, cell: (traces: LabelledTrace[]) => string): string[] => [
    title,
    ...groups.map(cell),
  ];
  const agreement = table([
    ["Against the model's labels", "The 120", "Their half not read", "70 others, not read"],
    row("Cohen's kappa", kappaCell),
    row("Kappa on the sure labels", (traces) => kappaCell(traces.filter(({ sure }) => sure))),
    row("A false step found, where there is one", (traces) => shareCell(errorsFound(traces))),
    row("The very step named as the first error", (traces) => shareCell(sameFirstError(traces))),
    row("A false step found, where there is none", (traces) => shareCell(falseAlarms(traces))),
  ]);
  const placeholders = `Belief questions of the 0.5B GRPO run judged \`shortcut\`: ${shareCell(await placeholderShortcuts())}.`;
  return [agreement, confusion(all), placeholders].join("\n\n");
}
