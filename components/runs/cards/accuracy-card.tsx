import { ChartCard } from "#components/charts/chart-card.tsx";
import { rateCells } from "#components/charts/chart-csv.ts";
import { RatePlot } from "#components/charts/interval-plot.tsx";
import type { Run } from "#lib/schema/run.ts";
import { accuracyOf } from "../run-rates.ts";

const TITLE = "Accuracy by run";

export function AccuracyCard({ runs, subject }: { runs: Run[]; subject: string }) {
  const rows = runs.map(accuracyOf);
  return (
    <ChartCard
      title={TITLE}
      subject={subject}
      caption="On all questions that have a true answer, with 95% intervals clustered by story. Giving no answer lowers it."
      figures={rows.map(({ label, rate }) => ({ run: label, ...rateCells(rate) }))}
      draw={(width) => <RatePlot label={TITLE} rows={rows} width={width} />}
    />
  );
}
