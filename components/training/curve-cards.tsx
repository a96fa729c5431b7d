import { ChartCard } from "#components/charts/chart-card.tsx";
import type { CsvRow } from "#components/charts/chart-csv.ts";
import type { StepAxis } from "#components/charts/step-axes.tsx";
import { StepLines, type StepSeries } from "#components/charts/step-lines.tsx";
import type { Curves } from "#lib/schema/training/training-views.ts";
import { curvesOf } from "./curve-series.ts";
import { CHARTED_VERDICTS, VerdictShares } from "./verdict-shares.tsx";

function seriesRows(series: StepSeries[]): CsvRow[] {
  return series.flatMap(({ label, points }) =>
    points.map(({ step, value, interval }) => {
      return {
        series: label,
        step,
        value,
        low95: interval?.low ?? null,
        high95: interval?.high ?? null,
      };
    }),
  );
}

interface CurveCardsProps extends Pick<StepAxis, "chosen" | "onChoose"> {
  curves: Curves;
}

export function CurveCards({ curves, ...choice }: CurveCardsProps) {
  const { name, training, rollouts, validations, collapse } = curves;
  const steps = rollouts.map(({ step }) => step);
  const axis: StepAxis = {
    ...choice,
    steps,
    first: training ? 0 : (steps[0] ?? 0),
    last: training?.settings.steps ?? steps.at(-1) ?? 0,
    flaggedFrom: collapse?.step ?? null,
  };
  const judged = rollouts.length > 0 ? rollouts : validations;
  const hasVerdicts = judged.some(({ verdicts }) => CHARTED_VERDICTS.some((one) => verdicts[one]));
  const whose = judged === rollouts ? "rollouts" : "held-out answers";

  return (
    <div className="grid gap-3.5 md:grid-cols-2 xl:grid-cols-3">
      {curvesOf(curves).map(({ title, caption, ...curve }) => (
        <ChartCard
          key={title}
          title={title}
          subject={name}
          caption={caption}
          figures={seriesRows(curve.series)}
          draw={(width) => <StepLines label={title} width={width} axis={axis} {...curve} />}
        />
      ))}
      {hasVerdicts && (
        <ChartCard
          title="Verdicts"
          subject={name}
          caption={`What the checker makes of the ${whose}, without questions of fact.`}
          figures={judged.map(({ step, verdicts }) => ({ step, ...verdicts }))}
          draw={(width) => (
            <VerdictShares label="Verdicts" width={width} axis={axis} steps={judged} />
          )}
        />
      )}
    </div>
  );
}
