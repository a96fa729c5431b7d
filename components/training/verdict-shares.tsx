import { formatPercent } from "#components/charts/rate-text.ts";
import { type Scale, StepAxes, type StepAxis } from "#components/charts/step-axes.tsx";
import { VERDICT_COLOURS } from "#components/ui/verdict.tsx";
import { sum } from "#lib/lists/sums.ts";
import { VERDICT_TITLES, type Verdict } from "#lib/schema/record.ts";
import type { StepFigures } from "#lib/schema/training/training-views.ts";

const MOST_COLUMNS = 20;
/** Questions of fact have no belief to track, and their share is the dataset's doing. */
export const CHARTED_VERDICTS = (Object.keys(VERDICT_TITLES) as Verdict[]).filter(
  (verdict) => verdict !== "control",
);

function countIn(steps: StepFigures[], verdicts: Verdict[]): number {
  const counts = steps.flatMap((step) => verdicts.map((verdict) => step.verdicts[verdict] ?? 0));
  return sum(counts);
}

interface VerdictSharesProps {
  label: string;
  width: number;
  axis: StepAxis;
  steps: StepFigures[];
}

/** Stacked shares, with neighbouring steps pooled into a column. */
export function VerdictShares({ steps, ...props }: VerdictSharesProps) {
  const size = Math.ceil(steps.length / MOST_COLUMNS);
  const pools = Array.from({ length: Math.ceil(steps.length / size) }, (_, index) =>
    steps.slice(index * size, (index + 1) * size),
  );
  const present = CHARTED_VERDICTS.filter((verdict) => countIn(steps, [verdict]) > 0);
  const legend = present.map((verdict) => ({
    id: verdict,
    label: VERDICT_TITLES[verdict],
    symbol: (
      <rect x={-5} y={-5} width={10} height={10} rx={2} fill={VERDICT_COLOURS[verdict].fill} />
    ),
  }));

  function describe(step: number): string {
    const own = steps.filter((one) => one.step === step);
    return `${countIn(own, ["genuine"])} of ${countIn(own, present)} genuine`;
  }

  /** A column reaches halfway to each neighbour. */
  function edge(index: number): number {
    const [before, after] = [pools[index - 1]?.at(-1)?.step, pools[index]?.[0]?.step];
    if (before === undefined) return props.axis.first;
    return after === undefined ? before : (before + after) / 2;
  }

  const draw = (x: Scale, y: Scale) =>
    pools.map((pool, index) => {
      const total = countIn(pool, present) || 1;
      const across = {
        x: x(edge(index)),
        width: Math.max(4, x(edge(index + 1)) - x(edge(index)) - 1),
      };
      return present.map((verdict, place) => {
        const top = y(countIn(pool, present.slice(0, place + 1)) / total);
        const height = y(countIn(pool, present.slice(0, place)) / total) - top;
        const { fill } = VERDICT_COLOURS[verdict];
        return (
          <rect
            key={`${pool[0]?.step} ${verdict}`}
            {...across}
            y={top}
            height={height}
            fill={fill}
          />
        );
      });
    });

  return (
    <StepAxes
      {...props}
      values={{ domain: [0, 1], format: formatPercent }}
      legend={legend}
      describe={describe}
      draw={draw}
    />
  );
}
