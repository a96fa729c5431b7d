import { ChartCard } from "#components/charts/chart-card.tsx";
import { type CsvRow, rateCells } from "#components/charts/chart-csv.ts";
import { LineChart } from "#components/charts/line-chart.tsx";
import { ScatterPlot, type ScatterPoint } from "#components/charts/scatter-plot.tsx";
import type { Run } from "#lib/schema/run.ts";
import { countOf } from "#lib/text/wording.ts";
import { chartedScores, isMostlyJudged, type Scope, scoresIn } from "../check-rates.ts";
import type { RunLooks } from "../run-looks.ts";
import { labelOf } from "../run-rates.ts";
import { type SizeLine, sizeLabel, sizeTable } from "../run-sizes.ts";

interface TrackingProps {
  subject: string;
  scope: Scope;
  /** Empty where the runs do not differ in size. */
  lines: SizeLine[];
}

function scoreRows(run: Run, scope: Scope, more: CsvRow = {}): CsvRow[] {
  return Object.entries(scoresIn(run, scope)).map(([measure, { rate }]) => ({
    run: labelOf(run),
    ...more,
    questions: scope.title,
    measure,
    ...rateCells(rate),
  }));
}

/** A run on a line is named by its size: the legend has the rest. */
function scatterPoint(run: Run, looks: RunLooks, { scope, lines }: TrackingProps): ScatterPoint {
  const { accuracy, genuine } = chartedScores(run, scope);
  const line = lines.find(({ runs }) => runs.some(({ id }) => id === run.id));
  const size = line && !run.job ? run.size : null;
  return {
    id: run.id,
    title: labelOf(run),
    label: size ? sizeLabel(size.parameters, run.model) : labelOf(run),
    look: looks.of(run),
    x: accuracy,
    y: genuine,
  };
}

export function TrackingCard({
  runs,
  looks,
  ...props
}: TrackingProps & { runs: Run[]; looks: RunLooks }) {
  const { subject, scope, lines } = props;
  const points = runs.map((run) => scatterPoint(run, looks, props));
  const missing = points.filter(({ x, y }) => x.rate.value === null || y.rate.value === null);
  const unlined = points.filter(
    (point) => !missing.includes(point) && !lines.some(({ look }) => look === point.look),
  );
  const note = ` Not drawn: ${countOf(missing.length, "run")} with too little judged reasoning.`;
  return (
    <ChartCard
      title="Right against genuine"
      subject={subject}
      caption={`On ${scope.title}, with 95% intervals. Genuine: the checker finds that the reasoning rightly follows who saw what.${missing.length > 0 ? note : ""}`}
      figures={runs.flatMap((run) => scoreRows(run, scope))}
      draw={(width) => (
        <ScatterPlot
          points={points}
          xTitle="Accuracy"
          yTitle="Genuine"
          diagonal="every right answer is earned"
          legend={[...lines, ...unlined]}
          width={width}
        />
      )}
    />
  );
}

export function SizeCard({ subject, scope, lines }: TrackingProps) {
  const panels = [sizeTable(lines, scope, "accuracy")];
  const hasGenuine = lines.some(({ runs }) => runs.some(isMostlyJudged));
  if (hasGenuine) panels.push(sizeTable(lines, scope, "genuine"));
  const figures = lines.flatMap(({ label, runs }) =>
    runs.flatMap((run) => scoreRows(run, scope, { series: label, size: run.size.parameters })),
  );
  return (
    <ChartCard
      title="By model size"
      subject={subject}
      caption={`On ${scope.title}, with 95% intervals. Sizes are read from the models' names, and set on a log scale.`}
      figures={figures}
      draw={(width) => <LineChart panels={panels} width={width} />}
    />
  );
}
