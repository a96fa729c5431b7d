import type { Named, RateTable } from "#components/charts/chart-data.ts";
import type { ScoreName } from "#lib/schema/checks.ts";
import type { Run } from "#lib/schema/run.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import { chartedScores, type Scope } from "./check-rates.ts";

const PARAMETERS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const BILLION = 1e9;
/** A size, a context length such as 1M or 128k, or active parameters such as A3B. */
const QUANTITY = /^A?\d[\d.]*[KMB]$/i;

type SizedRun = Run & { size: NonNullable<Run["size"]> };

/** Runs that differ only in size, from small to large. */
export interface SizeLine extends Named {
  runs: SizedRun[];
}

/** As models are named: 135M, 0.5B, 7B. */
export function formatSize(parameters: number): string {
  if (parameters < BILLION / 2) return `${PARAMETERS.format(parameters / 1e6)}M`;
  return `${PARAMETERS.format(parameters / BILLION)}B`;
}

/** The size, and any later quantity in the model's name, which tells 7B from 7B-1M. */
export function sizeLabel(parameters: number, model: string | null): string {
  const quantities = (model ?? "").split(/[-_/:\s]/).filter((part) => QUANTITY.test(part));
  return [formatSize(parameters), ...quantities.slice(1)].join("-");
}

function isSized(run: Run): run is SizedRun {
  return run.size !== null;
}

/** The longest line comes first. A second run of one series and size starts a line of its own. */
export function sizeLines(runs: Run[]): SizeLine[] {
  const sized = runs
    .filter(isSized)
    .sort((a, b) => a.size.parameters - b.size.parameters || compareNaturally(a.id, b.id));
  const lines = new Map<string, SizedRun[]>();
  const repeats = new Map<string, number>();
  for (const run of sized) {
    const { series, parameters } = run.size;
    const repeat = (repeats.get(`${parameters} ${series}`) ?? 0) + 1;
    repeats.set(`${parameters} ${series}`, repeat);
    const label = repeat === 1 ? series : `${series} (${repeat})`;
    lines.set(label, [...(lines.get(label) ?? []), run]);
  }
  return [...lines]
    .sort(([a, first], [b, second]) => second.length - first.length || compareNaturally(b, a))
    .map(([label, members], look) => ({ id: label, label, look, runs: members }));
}

export function sizesIn(lines: SizeLine[]): number[] {
  const sizes = lines.flatMap((line) => line.runs.map((run) => run.size.parameters));
  return [...new Set(sizes)].sort((a, b) => a - b);
}

/** Many ways of asking one model, beside a single other, would be a pile at one size and no line. */
export function isToldBySize(lines: SizeLine[]): boolean {
  const sizes = sizesIn(lines).length;
  return sizes > 1 && (lines.some(({ runs }) => runs.length > 1) || lines.length <= 2 * sizes);
}

export function sizeTable(lines: SizeLine[], scope: Scope, score: ScoreName): RateTable {
  const sizes = sizesIn(lines);
  return {
    valueTitle: score === "accuracy" ? "Accuracy" : "Genuine",
    axisTitle: "Size",
    columns: sizes.map(formatSize),
    positions: sizes.map(Math.log),
    series: lines.map(({ runs, ...line }) => ({
      ...line,
      points: sizes.map((size) => {
        const run = runs.find((candidate) => candidate.size.parameters === size);
        return run ? chartedScores(run, scope)[score] : null;
      }),
    })),
  };
}
