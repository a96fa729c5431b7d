import type { Named } from "./chart-data.ts";
import { MarkLink } from "./rate-link.tsx";
import { colourOf, legendOf, SeriesMarker } from "./series-marker.tsx";
import { type Scale, StepAxes, type StepAxis, type ValueAxis } from "./step-axes.tsx";

/** A running mean goes over this share of the steps, on either side. */
const SMOOTHING = 0.05;

export interface StepPoint {
  step: number;
  value: number;
  interval?: { low: number; high: number } | null;
  /** Makes the point a mark that opens its traces. */
  link?: { href: string; description: string };
}

export interface StepSeries extends Named {
  points: StepPoint[];
}

function smoothed(points: StepPoint[]): StepPoint[] {
  const reach = Math.floor(points.length * SMOOTHING);
  const sums = [0];
  for (const { value } of points) sums.push((sums.at(-1) ?? 0) + value);
  return points.map(({ step }, index) => {
    const [from, to] = [Math.max(0, index - reach), Math.min(points.length, index + reach + 1)];
    return { step, value: ((sums[to] ?? 0) - (sums[from] ?? 0)) / (to - from) };
  });
}

function pathOf(points: StepPoint[], x: Scale, y: Scale): string {
  const places = points.map(({ step, value }) => `${x(step).toFixed(1)} ${y(value).toFixed(1)}`);
  // Closing a path of one point draws it as a dot.
  return `M${places.join("L")}${points.length === 1 ? "z" : ""}`;
}

function Marks({ series, x, y }: { series: StepSeries; x: Scale; y: Scale }) {
  return series.points.map(
    ({ step, value, interval, link }) =>
      link && (
        <MarkLink
          key={step}
          href={link.href}
          title={`${series.label}, step ${step}`}
          lines={[link.description]}
        >
          {interval && (
            <path
              d={`M${x(step)} ${y(interval.low)}V${y(interval.high)}`}
              stroke={colourOf(series.look)}
              strokeWidth={1.5}
              opacity={0.55}
            />
          )}
          <circle cx={x(step)} cy={y(value)} r={9} fill="transparent" />
          <SeriesMarker look={series.look} x={x(step)} y={y(value)} />
        </MarkLink>
      ),
  );
}

interface StepLinesProps {
  label: string;
  width: number;
  axis: StepAxis;
  /** The axis reaches at least this far. */
  values: ValueAxis;
  series: StepSeries[];
  /** Leaves out each step's own value, where several lines would be a tangle. */
  isSmoothOnly?: boolean;
}

/** Each step's value in a faint line, under its running mean. Marks are joined as they are. */
export function StepLines({ series, values, isSmoothOnly, ...props }: StepLinesProps) {
  const drawn = series.filter(({ points }) => points.length > 0);
  let [low, high] = values.domain;
  for (const { value } of drawn.flatMap(({ points }) => points)) {
    [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  const describe = (step: number): string =>
    drawn
      .flatMap(({ points }) => points.find((point) => point.step === step) ?? [])
      .map(({ value }) => values.format(value))
      .join(" · ");

  const draw = (x: Scale, y: Scale) =>
    drawn.map(({ id, look, points }) => {
      const hasMarks = points[0]?.link !== undefined;
      return (
        <g
          key={id}
          stroke={colourOf(look)}
          fill="none"
          strokeLinejoin="round"
          strokeLinecap="round"
        >
          {!hasMarks && !isSmoothOnly && <path d={pathOf(points, x, y)} opacity={0.25} />}
          <path d={pathOf(hasMarks ? points : smoothed(points), x, y)} strokeWidth={2} />
        </g>
      );
    });

  return (
    <StepAxes
      {...props}
      values={{ ...values, domain: [low, high] }}
      legend={legendOf(drawn)}
      describe={describe}
      draw={draw}
      drawOver={(x, y) => drawn.map((one) => <Marks key={one.id} series={one} x={x} y={y} />)}
    />
  );
}
