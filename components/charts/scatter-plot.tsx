import clsx from "clsx";
import { scaleLinear } from "d3-scale";
import { useState } from "react";
import { type Named, PERCENT_TICKS, type RatePoint } from "./chart-data.ts";
import { Frame, PercentGrid, PLOT } from "./frame.tsx";
import { placeLabels } from "./place-labels.ts";
import { MarkLink } from "./rate-link.tsx";
import { describeRate, describeSizes, formatPercent } from "./rate-text.ts";
import { colourOf, legendOf, SeriesMarker } from "./series-marker.tsx";
import { fitText, textWidth } from "./text-width.ts";

const RIGHT_MARGIN = 16;
const NOTE_HEIGHT = 24;
/** Faint enough for a crowd of points, and strong enough to survive print. */
const INTERVAL_OPACITY = 0.36;

const y = scaleLinear([0, 1], [PLOT.bottom, PLOT.top]);

export interface ScatterPoint extends Named {
  title: string;
  /** Choosing the mark opens the traces of this one. */
  x: RatePoint;
  y: RatePoint;
}

interface ScatterPlotProps {
  points: ScatterPoint[];
  xTitle: string;
  yTitle: string;
  /** What it means to lie where both rates are equal. */
  diagonal: string;
  legend: Named[];
  width: number;
}

function XAxis({ x, title }: { x: (share: number) => number; title: string }) {
  return (
    <g transform={`translate(0 ${PLOT.bottom})`} textAnchor="middle" className="fill-muted">
      {PERCENT_TICKS.map((tick) => (
        <text key={tick} x={x(tick)} y={19}>
          {formatPercent(tick)}
        </text>
      ))}
      <text x={x(0.5)} y={36}>
        {title}
      </text>
    </g>
  );
}

/** The note stands in the top left corner, where no point can be expected. */
function Diagonal({ x, note }: { x: (share: number) => number; note: string }) {
  return (
    <g strokeDasharray="3 3">
      <path d={`M${x(0)} ${y(0)}L${x(1)} ${y(1)}`} className="stroke-muted opacity-60" />
      <path d={`M${x(0)} ${y(1) + NOTE_HEIGHT / 2}h15`} className="stroke-muted" />
      <text x={x(0) + 20} y={y(1) + NOTE_HEIGHT / 2} dy="0.35em" className="fill-muted text-[11px]">
        {note}
      </text>
    </g>
  );
}

/** Two rates against each other, each with its interval. A point that lacks either is left out. */
export function ScatterPlot({ points, xTitle, yTitle, diagonal, legend, width }: ScatterPlotProps) {
  const [inFocus, setInFocus] = useState<string | null>(null);
  const x = scaleLinear([0, 1], [PLOT.left, width - RIGHT_MARGIN]);
  const marks = points.flatMap((point) => {
    const [across, up] = [point.x.rate.value, point.y.rate.value];
    if (across === null || up === null) return [];
    const text = fitText(point.label, width * 0.45);
    return { point, text, x: x(across), y: y(up), width: textWidth(text) };
  });
  const top = PLOT.top - 8;
  const bounds = { left: PLOT.left, top, width: width - PLOT.left, height: PLOT.bottom - top + 6 };
  const note = { left: x(0), top: y(1), width: textWidth(diagonal) + 20, height: NOTE_HEIGHT };
  const labels = placeLabels(marks, bounds, [note]);
  const sizes = (axis: "x" | "y") => describeSizes(marks.map(({ point }) => point[axis].rate));
  const fade = (id: string) => inFocus !== null && inFocus !== id;
  const intervalOpacity = (id: string): number => {
    if (inFocus === null) return INTERVAL_OPACITY;
    return inFocus === id ? 1 : 0.1;
  };

  return (
    <Frame
      label={`${yTitle} against ${xTitle}`}
      width={width}
      height={PLOT.end}
      legend={legendOf(legend)}
    >
      <PercentGrid title={`${yTitle} · ${sizes("y")}`} y={y} left={PLOT.left} right={x(1)} />
      <XAxis x={x} title={`${xTitle} · ${sizes("x")}`} />
      <Diagonal x={x} note={diagonal} />
      {marks.map(({ point, ...mark }) => {
        const [across, up] = [point.x.rate.interval, point.y.rate.interval];
        return (
          <g
            key={point.id}
            stroke={colourOf(point.look)}
            strokeWidth={1.25}
            opacity={intervalOpacity(point.id)}
          >
            {across && <path d={`M${x(across.low)} ${mark.y}H${x(across.high)}`} />}
            {up && <path d={`M${mark.x} ${y(up.low)}V${y(up.high)}`} />}
          </g>
        );
      })}
      {marks.map(({ point, ...mark }, index) => {
        const label = labels[index];
        return (
          <MarkLink
            key={point.id}
            href={point.x.href}
            title={point.title}
            lines={[point.x, point.y].map(({ rate, measure }) => describeRate(rate, measure))}
            onPointerEnter={() => setInFocus(point.id)}
            onPointerLeave={() => setInFocus(null)}
            onFocus={() => setInFocus(point.id)}
            onBlur={() => setInFocus(null)}
            className={clsx("motion-safe:transition-opacity", fade(point.id) && "opacity-25")}
          >
            {label?.leader && (
              <path
                d={`M${mark.x} ${mark.y}L${label.leader.x} ${label.leader.y}`}
                stroke={colourOf(point.look)}
              />
            )}
            <circle cx={mark.x} cy={mark.y} r={8} fill="transparent" />
            <SeriesMarker look={point.look} x={mark.x} y={mark.y} />
            {label && (
              <text
                x={label.left}
                y={label.top + label.height / 2}
                dy="0.35em"
                fill={colourOf(point.look)}
                strokeWidth={3}
                className="stroke-card [paint-order:stroke] [stroke-linejoin:round]"
              >
                {mark.text}
              </text>
            )}
          </MarkLink>
        );
      })}
    </Frame>
  );
}
