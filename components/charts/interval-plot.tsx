import { scaleLinear } from "d3-scale";
import type { Rate } from "#lib/schema/rate.ts";
import { formatCount } from "#lib/text/wording.ts";
import { PERCENT_TICKS, type RateRow } from "./chart-data.ts";
import { Frame } from "./frame.tsx";
import { MarkLink } from "./rate-link.tsx";
import { describeRate, formatInterval, formatPercent } from "./rate-text.ts";
import { layOutRows, RowLabel } from "./rows.tsx";

const HEADER_HEIGHT = 28;
const ROW_HEIGHT = 30;
const MIN_TRACK_WIDTH = 170;
/** From the right edge: where the track ends, the value ends and the interval begins. */
const FROM_RIGHT = { track: 166, value: 116, interval: 111 };

export interface IntervalRow extends Pick<Rate, "value" | "interval" | "n"> {
  id: string;
  label: string;
  title: string;
  description: string;
  href: string;
  valueText: string;
  intervalText: string;
}

export interface IntervalAxis {
  ticks: number[];
  format: (tick: number) => string;
  /** A tick to draw stronger, such as no difference. */
  baseline?: number;
}

interface IntervalPlotProps {
  label: string;
  rows: IntervalRow[];
  axis: IntervalAxis;
  width: number;
}

/** A dot and its interval for each row, on one axis. */
export function IntervalPlot({ label, rows, axis, width }: IntervalPlotProps) {
  const labels = rows.map((row) => row.label);
  const layout = layOutRows(labels, width, FROM_RIGHT.track + MIN_TRACK_WIDTH, ROW_HEIGHT);
  const ends = [Math.min(...axis.ticks), Math.max(...axis.ticks)];
  const x = scaleLinear(ends, [layout.left + 12, width - FROM_RIGHT.track]);
  const middle = ROW_HEIGHT / 2;

  return (
    <Frame label={label} width={width} height={HEADER_HEIGHT + rows.length * layout.step}>
      <g className="fill-muted" transform={`translate(0 ${HEADER_HEIGHT - 8})`}>
        {axis.ticks.map((tick) => (
          <text key={tick} x={x(tick)} textAnchor="middle">
            {axis.format(tick)}
          </text>
        ))}
        <text x={width - 4} textAnchor="end">
          n
        </text>
      </g>
      {rows.map(({ value, interval, ...row }, index) => (
        <g key={row.id} transform={`translate(0 ${HEADER_HEIGHT + index * layout.step})`}>
          <MarkLink href={row.href} title={row.title} lines={[row.description]} className="group">
            <rect
              width={width}
              height={layout.step}
              rx={6}
              className="fill-transparent group-hover:fill-sunken"
            />
            <RowLabel text={row.label} rows={layout} />
            <g transform={`translate(0 ${layout.indent})`}>
              {axis.ticks.map((tick) => (
                <path
                  key={tick}
                  d={`M${x(tick)} 0v${ROW_HEIGHT}`}
                  className={tick === axis.baseline ? "stroke-muted" : "stroke-line"}
                />
              ))}
              {interval && (
                <path
                  d={`M${x(interval.low)} ${middle}H${x(interval.high)}`}
                  strokeWidth={2}
                  className="stroke-ink opacity-55"
                />
              )}
              {value !== null && <circle cx={x(value)} cy={middle} r={4} />}
              <g transform={`translate(${width} ${middle + 4})`} className="fill-muted">
                <text x={-FROM_RIGHT.value} textAnchor="end" className="fill-ink font-semibold">
                  {row.valueText}
                </text>
                <text x={-FROM_RIGHT.interval} className="text-[11px]">
                  {row.intervalText}
                </text>
                <text x={-4} textAnchor="end">
                  {formatCount(row.n)}
                </text>
              </g>
            </g>
          </MarkLink>
        </g>
      ))}
    </Frame>
  );
}

function toIntervalRow({ rate, measure, ...row }: RateRow): IntervalRow {
  return {
    ...row,
    ...rate,
    description: describeRate(rate, measure),
    valueText: rate.value === null ? "" : formatPercent(rate.value),
    intervalText: rate.value === null ? measure.absent : formatInterval(rate),
  };
}

export function RatePlot({ rows, ...props }: { label: string; rows: RateRow[]; width: number }) {
  const axis = { ticks: PERCENT_TICKS, format: formatPercent };
  return <IntervalPlot {...props} rows={rows.map(toIntervalRow)} axis={axis} />;
}
