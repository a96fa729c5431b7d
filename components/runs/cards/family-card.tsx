import { ChartCard } from "#components/charts/chart-card.tsx";
import { tableRows } from "#components/charts/chart-csv.ts";
import {
  ACCURACY,
  type Measure,
  type RatePoint,
  type RateTable,
} from "#components/charts/chart-data.ts";
import { RatesChart } from "#components/charts/rates-chart.tsx";
import { TWIN_FACET } from "#lib/query/probes/scored-trace.ts";
import { inTwinOrder, twinKind } from "#lib/query/probes/twin-kinds.ts";
import type { FamilyScores } from "#lib/schema/probes/probe-scores.ts";
import type { Run } from "#lib/schema/run.ts";
import { tracesOfRun } from "../addresses.ts";
import { labelOf } from "../run-rates.ts";
import type { ScoredRun } from "./use-probe-scores.ts";

const ALL_RIGHT: Measure = { hits: "families all right", absent: "no family" };

export function familyPoints(run: Run, scores: FamilyScores) {
  const href = tracesOfRun(run.id, { [TWIN_FACET]: scores.byTwin.map(({ twin }) => twin) });
  const whole = { measure: ALL_RIGHT, href };
  return {
    allRight: { ...whole, title: `${run.name}, whole families`, rate: scores.allRight },
    whereOriginalRight: {
      ...whole,
      title: `${run.name}, families whose original is right`,
      rate: scores.whereOriginalRight,
    },
  };
}

function twinPoint(run: Run, { byTwin }: FamilyScores, twin: string): RatePoint | null {
  const rate = byTwin.find((scored) => scored.twin === twin)?.accuracy;
  if (!rate) return null;
  const href = tracesOfRun(run.id, { [TWIN_FACET]: [twin] });
  return { title: `${run.name}, ${twinKind(twin).title}`, rate, measure: ACCURACY, href };
}

function familyTable(scored: { run: Run; families: FamilyScores }[]): RateTable {
  const twins = inTwinOrder(scored.flatMap(({ families }) => families.byTwin.map((t) => t.twin)));
  return {
    valueTitle: "Right",
    axisTitle: "Whole families, then each kind of twin",
    columns: ["All right", "If original right", ...twins.map((twin) => twinKind(twin).title)],
    series: scored.map(({ run, families }) => {
      const { allRight, whereOriginalRight } = familyPoints(run, families);
      const byTwin = twins.map((twin) => twinPoint(run, families, twin));
      const points = [allRight, whereOriginalRight, ...byTwin];
      return { id: run.id, label: labelOf(run), look: "plain", points };
    }),
  };
}

/** For runs whose rows come in families of twins, however they were made. */
export function FamilyCard({ scored, subject }: { scored: ScoredRun[]; subject: string }) {
  const withTwins = scored.flatMap(({ run, families }) => (families ? { run, families } : []));
  if (withTwins.length === 0) return null;
  const table = familyTable(withTwins);
  const of = withTwins.length === 1 ? `${withTwins[0]?.run.name}. ` : "";
  return (
    <ChartCard
      title="Story probes"
      subject={subject}
      caption={`${of}A family is a story and its twins, and is all right only if every answer in it is. “If original right” counts only the families whose original was answered right. With 95% intervals, clustered by family.`}
      figures={tableRows(table, "run", "measure")}
      draw={(width) => <RatesChart table={table} width={width} />}
    />
  );
}
