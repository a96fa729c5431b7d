import { ChartCard } from "#components/charts/chart-card.tsx";
import { tableRows } from "#components/charts/chart-csv.ts";
import {
  ACCURACY,
  type Look,
  type RateSeries,
  type RateTable,
} from "#components/charts/chart-data.ts";
import { LineChart } from "#components/charts/line-chart.tsx";
import type { Run } from "#lib/schema/run.ts";
import { tracesOfRun } from "../addresses.ts";
import { BELIEF_QUESTIONS, fullestRun, pointOf, shortcutTitle } from "../check-rates.ts";
import type { RunLooks } from "../run-looks.ts";
import { labelOf } from "../run-rates.ts";
import { sortRuns } from "../table/run-order.ts";

/** With more runs than this and none ticked, the best, the middle and the worst stand for all. */
const MAX_UNASKED_LINES = 4;

function atOrder(run: Run, order: number) {
  return run.summary.checks?.byOrder.find((entry) => entry.order === order);
}

function runSeries(run: Run, look: Look, orders: number[]): RateSeries {
  const points = orders.map((order) => {
    const rate = atOrder(run, order)?.accuracy;
    return rate ? pointOf(run, `depth ${order}`, rate, ACCURACY, { order: [String(order)] }) : null;
  });
  return { id: run.id, label: labelOf(run), look, points };
}

function shortcutSeries(run: Run, orders: number[]): RateSeries {
  const points = orders.map((order) => {
    const best = atOrder(run, order)?.bestShortcut;
    if (!best) return null;
    const title = `Best shortcut at depth ${order}: ${shortcutTitle(best.name)}`;
    const href = tracesOfRun(run.id, { order: [String(order)] });
    return { title, rate: best.accuracy, measure: ACCURACY, href };
  });
  return { id: "shortcut", label: "Best shortcut", look: "reference", points };
}

function depthTable(runs: Run[], looks: RunLooks): RateTable {
  const all = runs.flatMap((run) => run.summary.checks?.byOrder.map(({ order }) => order) ?? []);
  const orders = [...new Set(all)].sort((a, b) => a - b);
  const fullest = fullestRun(runs);
  const series = runs.map((run) => runSeries(run, looks.of(run), orders));
  if (fullest) series.push(shortcutSeries(fullest, orders));
  return { valueTitle: "Accuracy", axisTitle: "Depth", columns: orders.map(String), series };
}

function spreadOf(runs: Run[]): Run[] {
  if (runs.length <= MAX_UNASKED_LINES) return runs;
  const ranked = sortRuns(runs, { key: "belief", descending: true }, BELIEF_QUESTIONS);
  return [0, ranked.length >> 1, ranked.length - 1].flatMap((rank) => ranked[rank] ?? []);
}

interface DepthCardProps {
  subject: string;
  runs: Run[];
  ticked: Run[];
  looks: RunLooks;
}

export function DepthCard({ subject, runs, ticked, looks }: DepthCardProps) {
  const drawn = ticked.length > 0 ? ticked : spreadOf(runs);
  const table = depthTable(drawn, looks);
  const which = ticked.length > 0 ? "The ticked runs." : "The best, middle and worst run.";
  return (
    <ChartCard
      title="Accuracy by depth"
      subject={subject}
      caption="0: a fact. 1: what A thinks. 2: what A thinks B thinks. 95% intervals."
      figures={tableRows(table, "run", "depth")}
      draw={(width) => <LineChart panels={[table]} width={width} />}
    >
      {drawn.length < runs.length && (
        <p className="-mb-2 px-4 pt-2 text-muted text-xs">{which} Tick others in the table.</p>
      )}
    </ChartCard>
  );
}
