import clsx from "clsx";
import { scaleLinear } from "d3-scale";
import { useState } from "react";
import { type RatePoint, type RateSeries, type RateTable, ratesInColumn } from "./chart-data.ts";
import { Frame, PercentGrid, PLOT } from "./frame.tsx";
import { RateLink } from "./rate-link.tsx";
import { describeSizes } from "./rate-text.ts";
import { colourOf, dashesOf, lineLegendOf, SeriesMarker } from "./series-marker.tsx";
import { spreadLabels } from "./spread-labels.ts";
import { textWidth } from "./text-width.ts";

const PANEL_GAP = 18;
const LABEL_HEIGHT = 16;
const LABEL_INDENT = 22;
/** Names stand at the ends of their lines while they take no more of the width than this. */
const MAX_LABEL_SHARE = 0.36;
/** Series are set a little apart, so that their intervals do not hide one another. */
const MAX_DODGE = 6;

const y = scaleLinear([0, 1], [PLOT.bottom, PLOT.top]);

interface Mark {
  point: RatePoint;
  column: number;
  x: number;
  y: number;
}

interface Line {
  series: RateSeries;
  marks: Mark[];
}

function placeColumns(table: RateTable, left: number, right: number): number[] {
  const positions = table.positions ?? [...table.columns.keys()];
  const inset = Math.min(36, (right - left) / 8);
  const ends = [Math.min(...positions), Math.max(...positions)];
  return positions.map(scaleLinear(ends, [left + inset, right - inset]));
}

function placeLines(table: RateTable, xs: number[]): Line[] {
  const isDrawn = (series: RateSeries, column: number) =>
    typeof series.points[column]?.rate.value === "number";

  return table.series.map((series) => {
    const marks = series.points.flatMap((point, column): Mark[] => {
      if (!point || point.rate.value === null) return [];
      const sharing = table.series.filter((other) => isDrawn(other, column));
      const dodge = Math.min(MAX_DODGE, (5 * MAX_DODGE) / sharing.length);
      const offset = (sharing.indexOf(series) - (sharing.length - 1) / 2) * dodge;
      return [{ point, column, x: (xs[column] ?? 0) + offset, y: y(point.rate.value) }];
    });
    return { series, marks };
  });
}

/** A line breaks where a column has no rate, unless the axis is a continuous one. */
function pathThrough(marks: Mark[], isContinuous: boolean): string {
  const steps = marks.map((mark, index) => {
    const isJoined = index > 0 && (isContinuous || marks[index - 1]?.column === mark.column - 1);
    return `${isJoined ? "L" : "M"}${mark.x} ${mark.y}`;
  });
  return steps.join("");
}

/** Columns whose labels do not run into the one before. */
function labelledColumns(table: RateTable, xs: number[]): number[] {
  let reached = Number.NEGATIVE_INFINITY;
  return [...table.columns.entries()].flatMap(([column, name]) => {
    const [x, half] = [xs[column] ?? 0, textWidth(name) / 2];
    if (x - half < reached) return [];
    reached = x + half + 3;
    return column;
  });
}

function ColumnAxis({ table, xs, middle }: { table: RateTable; xs: number[]; middle: number }) {
  const rates = table.columns.flatMap((_, column) => ratesInColumn(table, column));
  return (
    <g transform={`translate(0 ${PLOT.bottom})`} textAnchor="middle" className="fill-muted">
      {labelledColumns(table, xs).map((column) => (
        <text key={column} x={xs[column]} y={19}>
          {table.columns[column]}
        </text>
      ))}
      <text x={middle} y={36}>
        {table.axisTitle} · {describeSizes(rates)}
      </text>
    </g>
  );
}

function LineMarks({ line: { series, marks }, table }: { line: Line; table: RateTable }) {
  return (
    <>
      <g stroke={colourOf(series.look)} fill="none">
        <path
          d={pathThrough(marks, table.positions !== undefined)}
          strokeWidth={2}
          strokeDasharray={dashesOf(series, table.series)}
        />
        {marks.map(({ column, x, point: { rate } }) => {
          if (!rate.interval) return null;
          const path = `M${x} ${y(rate.interval.low)}V${y(rate.interval.high)}`;
          return <path key={column} d={path} strokeWidth={1.25} opacity={0.55} />;
        })}
      </g>
      {marks.map((mark) => (
        <RateLink key={mark.column} point={mark.point}>
          <circle cx={mark.x} cy={mark.y} r={7} fill="transparent" />
          <SeriesMarker look={series.look} x={mark.x} y={mark.y} />
        </RateLink>
      ))}
    </>
  );
}

interface PanelProps {
  table: RateTable;
  left: number;
  right: number;
  namesLines: boolean;
  inFocus: string | null;
  onFocus: (id: string | null) => void;
}

function Panel({ table, left, right, namesLines, inFocus, onFocus }: PanelProps) {
  const xs = placeColumns(table, left, right);
  const lines = placeLines(table, xs);
  const ends = lines.map((line) => line.marks.at(-1)?.y ?? PLOT.bottom);
  const labelYs = spreadLabels(ends, LABEL_HEIGHT, PLOT.top, PLOT.bottom);

  return (
    <>
      <PercentGrid title={table.valueTitle} y={y} left={left} right={right} />
      <ColumnAxis table={table} xs={xs} middle={(left + right) / 2} />
      {lines.map((line, index) => {
        const { id, label, look } = line.series;
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions: only dims the other lines
          <g
            key={id}
            onPointerEnter={() => onFocus(id)}
            onPointerLeave={() => onFocus(null)}
            onFocus={() => onFocus(id)}
            onBlur={() => onFocus(null)}
            className={clsx(
              "motion-safe:transition-opacity",
              inFocus !== null && inFocus !== id && "opacity-20",
            )}
          >
            <LineMarks line={line} table={table} />
            {namesLines && (
              <g transform={`translate(${right} ${labelYs[index]})`}>
                <SeriesMarker look={look} x={LABEL_INDENT / 2} y={0} />
                <text x={LABEL_INDENT} dy="0.35em" fill={colourOf(look)}>
                  {label}
                </text>
              </g>
            )}
          </g>
        );
      })}
    </>
  );
}

/** A line for each series across ordered columns. Panels stand side by side, and share series. */
export function LineChart({ panels, width }: { panels: RateTable[]; width: number }) {
  const [inFocus, setInFocus] = useState<string | null>(null);
  const [first] = panels;
  if (!first) return null;

  const labelWidth = LABEL_INDENT + Math.max(...first.series.map(({ label }) => textWidth(label)));
  const namesLines = panels.length === 1 && labelWidth <= width * MAX_LABEL_SHARE;
  const step = (width - PLOT.left - (namesLines ? labelWidth : 0) + PANEL_GAP) / panels.length;

  return (
    <Frame
      label={`Chart by ${first.axisTitle}`}
      width={width}
      height={PLOT.end}
      legend={namesLines ? [] : lineLegendOf(first.series)}
    >
      {panels.map((table, index) => (
        <Panel
          key={table.valueTitle}
          table={table}
          left={PLOT.left + index * step}
          right={PLOT.left + (index + 1) * step - PANEL_GAP}
          namesLines={namesLines}
          inFocus={inFocus}
          onFocus={setInFocus}
        />
      ))}
    </Frame>
  );
}
