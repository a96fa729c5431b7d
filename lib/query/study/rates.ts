import { groupBy } from "#lib/lists/grouping.ts";
import { sumBy } from "#lib/lists/sums.ts";
import type { LabelValue } from "#lib/schema/label.ts";
import type { Stratum } from "#lib/schema/study/study.ts";
import type { RunRates } from "#lib/schema/study/study-results.ts";
import { weightedRate } from "#lib/stats/weighted-rate.ts";
import { compareNaturally } from "#lib/text/wording.ts";
import type { JudgedTrace } from "./judged-trace.ts";

/** The labels are about beliefs, so a question about a fact is in no rate. */
export function countsInRates({ kind, verdict }: JudgedTrace): boolean {
  return kind === "sample" && verdict !== "control";
}

/**
 * How much of the trace has this label. Dropping an unsettled trace would favour whichever label is
 * easiest to agree on, so it is divided as its labels are.
 */
export function shareOf({ finalLabel, labels }: JudgedTrace, label: LabelValue): number {
  if (finalLabel !== null) return Number(finalLabel === label);
  return labels.filter((given) => given.label === label).length / Math.max(1, labels.length);
}

type Run = JudgedTrace["run"];

/** What was drawn from one run in one stratum. */
interface Cell {
  run: Run;
  stratum: string;
  drawn: number;
  labelled: JudgedTrace[];
  /** How many traces the drawn ones stand for. */
  population: number;
}

function cellsOf(traces: JudgedTrace[], strata: Stratum[]): Cell[] {
  const byStratum = groupBy(traces.filter(countsInRates), ({ stratum }) => stratum);
  return strata.flatMap(({ key, population, drawn }) => {
    const byRun = groupBy(byStratum.get(key) ?? [], ({ run }) => run.id);
    return [...byRun.values()].map((members) => ({
      run: members[0].run,
      stratum: key,
      drawn: members.length,
      labelled: members.filter(({ standing }) => standing !== "unlabelled"),
      population: (members.length * population) / drawn,
    }));
  });
}

/** The labelled traces of a cell stand in for the unlabelled, which keeps a study's early rates fair. */
function weighed(cells: Cell[]): [JudgedTrace, number][] {
  return cells.flatMap(({ labelled, population }) =>
    labelled.map((trace): [JudgedTrace, number] => [trace, population / labelled.length]),
  );
}

/** How many traces each one stands for, by id. Those in no rate have no weight. */
export function samplingWeights(traces: JudgedTrace[], strata: Stratum[]): Map<string, number> {
  return new Map(weighed(cellsOf(traces, strata)).map(([{ id }, weight]) => [id, weight]));
}

function total(cells: (Cell | Stratum)[], field: "drawn" | "population"): number {
  return sumBy(cells, (cell) => cell[field]);
}

function namesRun(facet: string): boolean {
  return facet.startsWith("run=");
}

/** A stratum of several runs that gave no trace of this one may be nearly all this one's. */
function coveredShare(cells: Cell[], mixed: Stratum[]): number {
  if (cells.length === 0) return 0;
  const drawnFrom = new Set(cells.map(({ stratum }) => stratum));
  const missed = mixed.filter(({ key }) => !drawnFrom.has(key));
  const reached = cells.filter(({ labelled }) => labelled.length > 0);
  return total(reached, "population") / total([...cells, ...missed], "population");
}

function ratesOfRun(run: Run, cells: Cell[], mixed: Stratum[]): RunRates {
  const traces = weighed(cells);
  const rate = (label: LabelValue) =>
    weightedRate(
      traces.map(([trace, weight]) => ({
        story: trace.story,
        weight,
        score: shareOf(trace, label),
      })),
    );
  return {
    run,
    shortcut: rate("shortcut"),
    genuine: rate("genuine"),
    drawn: total(cells, "drawn"),
    unsettled: traces.filter(([{ standing }]) => standing === "unsettled").length,
    covered: coveredShare(cells, mixed),
  };
}

/** `runs` are those that the sample was drawn from. One that it missed is listed with no rate. */
export function runRates(traces: JudgedTrace[], strata: Stratum[], runs: Run[] = []): RunRates[] {
  const cells = cellsOf(traces, strata);
  if (cells.length === 0) return [];
  const byRun = groupBy(cells, ({ run }) => run.id);
  const listed = new Map([...runs, ...cells.map(({ run }) => run)].map((run) => [run.id, run]));
  const rated = new Set(cells.map(({ stratum }) => stratum));
  const mixed = strata.filter(({ key }) => rated.has(key) && !key.split("&").some(namesRun));
  return [...listed.values()]
    .map((run) => ratesOfRun(run, byRun.get(run.id) ?? [], mixed))
    .sort((a, b) => compareNaturally(a.run.name, b.run.name));
}
