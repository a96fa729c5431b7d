import { ChartCard } from "#components/charts/chart-card.tsx";
import { type CsvRow, rateCells } from "#components/charts/chart-csv.ts";
import { RatePlot } from "#components/charts/interval-plot.tsx";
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

/** A run on a line is named by its size, and one that is alone also by what sets it apart. */
function pointLabel(run: Run, lines: SizeLine[]): string {
  const line = lines.find(({ runs }) => runs.some(({ id }) => id === run.id));
  if (!line || !run.size || run.job) return labelOf(run);
  const size = sizeLabel(run.size.parameters, run.model);
  const variant = line.runs.length === 1 ? line.label.split(" · ").slice(1).at(-1) : undefined;
  return variant ? `${size} ${variant}` : size;
}

function scatterPoint(run: Run, looks: RunLooks, { scope, lines }: TrackingProps): ScatterPoint {
  const { accuracy, genuine } = chartedScores(run, scope);
  return {
    id: run.id,
    title: labelOf(run),
    label: pointLabel(run, lines),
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
  const drawn = points.filter((point) => !missing.includes(point));
  const legend = [
    ...lines.filter(({ look }) => drawn.some((point) => point.look === look)),
    ...drawn.filter((point) => !lines.some(({ look }) => look === point.look)),
  ];
  const note = ` Not drawn: ${countOf(missing.length, "run")} with too little judged reasoning.`;
  return (
    <ChartCard
      title="Right against genuine"
      subject={subject}
      caption={`On ${scope.title}, with 95% intervals clustered by story. Genuine: the checker finds that the reasoning rightly follows who saw what.${missing.length > 0 ? note : ""}`}
      figures={runs.flatMap((run) => scoreRows(run, scope))}
      savedWidth={600}
      draw={(width) => (
        <ScatterPlot
          points={points}
          xTitle="Accuracy"
          yTitle="Genuine"
          diagonal="every right answer is earned"
          legend={legend}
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
      caption={`On ${scope.title}, with 95% intervals clustered by story. Sizes are read from the models' names, and set on a log scale.`}
      figures={figures}
      draw={(width) => <LineChart panels={panels} width={width} />}
    />
  );
}

/** Stands in for the chart by size where the runs differ in something else. */
export function BeliefAccuracyCard({ runs, subject, scope }: TrackingProps & { runs: Run[] }) {
  const title = "Accuracy on beliefs";
  const rows = runs.map((run) => ({
    ...scoresIn(run, scope).accuracy,
    id: run.id,
    label: labelOf(run),
  }));
  return (
    <ChartCard
      title={title}
      subject={subject}
      caption={`On ${scope.title}, with 95% intervals clustered by story.`}
      figures={runs.flatMap((run) => scoreRows(run, scope))}
      draw={(width) => <RatePlot label={title} rows={rows} width={width} />}
    />
  );
}
