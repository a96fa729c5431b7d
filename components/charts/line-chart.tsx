import clsx from "clsx";
import { scaleLinear, scalePoint } from "d3-scale";
import { useState } from "react";
import {
  PERCENT_TICKS,
  type RatePoint,
  type RateSeries,
  type RateTable,
  ratesInColumn,
} from "./chart-data.ts";
import { RateLink } from "./rate-link.tsx";
import { describeSizes, formatPercent } from "./rate-text.ts";
import { SeriesMarker, seriesColour } from "./series-marker.tsx";
import { spreadLabels } from "./spread-labels.ts";
import { type Size, useSize } from "./use-size.ts";

const MARGIN = { top: 22, bottom: 58, left: 42 };
/** Room for two lines of a label. */
const LABEL_HEIGHT = 34;
const LEADER_WIDTH = 22;
const CHARACTER_WIDTH = 7;
/** Series are set a little apart, so that their intervals do not hide one another. */
const MAX_DODGE = 9;

interface Mark {
  point: RatePoint;
  value: number;
  column: number;
  x: number;
  y: number;
}

interface Line {
  series: RateSeries;
  marks: Mark[];
}

function layOut(table: RateTable, { width, height }: Size) {
  const isLabelled = table.series.length > 1;
  const longest = Math.max(...table.series.map((series) => series.label.length));
  const labelWidth = Math.min(longest * CHARACTER_WIDTH + 2 * LEADER_WIDTH, width * 0.36);
  const right = width - (isLabelled ? labelWidth : 0);
  const bottom = height - MARGIN.bottom;
  const x = scalePoint(table.columns, [MARGIN.left, right]).padding(0.4);
  const y = scaleLinear([0, 1], [bottom, MARGIN.top]);
  const dodge = Math.min(MAX_DODGE, x.step() / (2 * table.series.length));

  const lines = table.series.map((series, index): Line => {
    const offset = (index - (table.series.length - 1) / 2) * dodge;
    const marks = table.columns.flatMap((name, column): Mark[] => {
      const point = series.points[column];
      if (!point || point.rate.value === null) return [];
      const { value } = point.rate;
      return [{ point, value, column, x: (x(name) ?? 0) + offset, y: y(value) }];
    });
    return { series, marks };
  });
  const ends = lines.map((line) => line.marks.at(-1)?.y ?? bottom);
  const labelYs = spreadLabels(ends, LABEL_HEIGHT, MARGIN.top, bottom);
  return { x, y, right, bottom, lines, labelYs, isLabelled };
}

type Layout = ReturnType<typeof layOut>;

/** The line breaks where a column has no rate. */
function pathThrough(marks: Mark[]): string {
  const steps = marks.map((mark, index) => {
    const isJoined = marks[index - 1]?.column === mark.column - 1;
    return `${isJoined ? "L" : "M"}${mark.x} ${mark.y}`;
  });
  return steps.join("");
}

function Axes({ table, layout }: { table: RateTable; layout: Layout }) {
  const { x, y, right, bottom } = layout;
  return (
    <g className="fill-muted text-xs">
      {PERCENT_TICKS.map((tick) => (
        <g key={tick} transform={`translate(0 ${y(tick)})`}>
          <line x1={MARGIN.left} x2={right} className="stroke-line" />
          <text x={MARGIN.left - 8} dy="0.35em" textAnchor="end">
            {formatPercent(tick)}
          </text>
        </g>
      ))}
      {table.columns.map((column, index) => (
        <g key={column} transform={`translate(${x(column)} ${bottom})`} textAnchor="middle">
          <text y={20} className="fill-ink font-medium">
            {column}
          </text>
          <text y={34} className="text-[11px]">
            {describeSizes(ratesInColumn(table, index))}
          </text>
        </g>
      ))}
      <text x={(MARGIN.left + right) / 2} y={bottom + 53} textAnchor="middle">
        {table.axisTitle}
      </text>
    </g>
  );
}

function PointMark({ mark, series, layout }: { mark: Mark; series: number; layout: Layout }) {
  const { interval } = mark.point.rate;
  return (
    <>
      {interval && (
        <line
          x1={mark.x}
          x2={mark.x}
          y1={layout.y(interval.low)}
          y2={layout.y(interval.high)}
          strokeWidth={1.5}
          className="stroke-current opacity-45"
        />
      )}
      <RateLink point={mark.point} className="rounded-full">
        <circle cx={mark.x} cy={mark.y} r={layout.isLabelled ? 8 : 14} fill="transparent" />
        <SeriesMarker series={series} x={mark.x} y={mark.y} />
      </RateLink>
      {!layout.isLabelled && (
        <text
          x={mark.x}
          y={layout.y(interval?.high ?? mark.value) - 8}
          textAnchor="middle"
          className="fill-ink stroke-4 stroke-card font-semibold text-xs [paint-order:stroke]"
        >
          {formatPercent(mark.value)}
        </text>
      )}
    </>
  );
}

function EndLabel({ line, series, layout, width }: SeriesProps) {
  const end = line.marks.at(-1);
  const y = layout.labelYs[series] ?? 0;
  const markerX = layout.right + LEADER_WIDTH;
  const textX = markerX + 10;
  return (
    <>
      {end && (
        <path
          d={`M${end.x + 8} ${end.y}H${layout.right}L${markerX - 8} ${y}`}
          strokeDasharray="1 3"
          className="fill-none stroke-current"
        />
      )}
      <SeriesMarker series={series} x={markerX} y={y} />
      <foreignObject x={textX} y={y - LABEL_HEIGHT / 2} width={width - textX} height={LABEL_HEIGHT}>
        <p className="flex h-full items-center font-medium text-xs leading-3.5">
          <span className="wrap-anywhere line-clamp-2">{line.series.label}</span>
        </p>
      </foreignObject>
    </>
  );
}

interface SeriesProps {
  line: Line;
  series: number;
  layout: Layout;
  width: number;
}

function Drawing({ table, size }: { table: RateTable; size: Size }) {
  const [inFocus, setInFocus] = useState<string | null>(null);
  const layout = layOut(table, size);
  return (
    // biome-ignore lint/a11y/useSemanticElements: an image role would hide the links inside
    <svg role="group" aria-label={`Chart by ${table.axisTitle}`} className="absolute size-full">
      <Axes table={table} layout={layout} />
      {layout.lines.map((line, series) => (
        // biome-ignore lint/a11y/noStaticElementInteractions: only dims the other lines
        <g
          key={line.series.id}
          onPointerEnter={() => setInFocus(line.series.id)}
          onPointerLeave={() => setInFocus(null)}
          onFocus={() => setInFocus(line.series.id)}
          onBlur={() => setInFocus(null)}
          className={clsx(
            seriesColour(series),
            "motion-safe:transition-opacity",
            inFocus !== null && inFocus !== line.series.id && "opacity-20",
          )}
        >
          <path d={pathThrough(line.marks)} strokeWidth={2} className="fill-none stroke-current" />
          {line.marks.map((mark) => (
            <PointMark key={mark.column} mark={mark} series={series} layout={layout} />
          ))}
          {layout.isLabelled && (
            <EndLabel line={line} series={series} layout={layout} width={size.width} />
          )}
        </g>
      ))}
    </svg>
  );
}

/** A line for each series across ordered columns, named at its end. */
export function LineChart({ table }: { table: RateTable }) {
  const [measure, size] = useSize();
  return (
    <div ref={measure} className="relative mx-4 mb-3 min-h-80 grow">
      {size && <Drawing table={table} size={size} />}
    </div>
  );
}
