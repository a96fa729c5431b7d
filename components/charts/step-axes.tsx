import { type ScaleLinear, scaleLinear } from "d3-scale";
import type { PointerEvent, ReactNode } from "react";
import { useState } from "react";
import { formatCount } from "#lib/text/wording.ts";
import { Frame, type LegendEntry } from "./frame.tsx";

const AREA = { top: 22, bottom: 172, left: 44, right: 18, end: 198 };
const TICK_ROOM = 70;

export type Scale = ScaleLinear<number, number>;

/** What the charts of one training share. */
export interface StepAxis {
  first: number;
  last: number;
  chosen: number | null;
  /** Where something began, such as a collapse. The steps from there on are tinted. */
  flaggedFrom: number | null;
  /** The steps that can be chosen. */
  steps: number[];
  onChoose: (step: number) => void;
}

export interface ValueAxis {
  domain: [low: number, high: number];
  format: (value: number) => string;
}

interface StepAxesProps {
  label: string;
  width: number;
  axis: StepAxis;
  values: ValueAxis;
  legend: LegendEntry[];
  /** What to read out while the pointer is on a step. */
  describe: (step: number) => string;
  /** Drawn under the surface that takes clicks. */
  draw: (x: Scale, y: Scale) => ReactNode;
  /** Drawn over it, for marks that are links. */
  drawOver?: (x: Scale, y: Scale) => ReactNode;
}

/** Values over a training's steps. A click chooses the nearest step. */
export function StepAxes({
  label,
  width,
  axis,
  values,
  legend,
  describe,
  draw,
  drawOver,
}: StepAxesProps) {
  const [pointed, setPointed] = useState<number | null>(null);
  const right = width - AREA.right;
  const x = scaleLinear([axis.first, Math.max(axis.last, axis.first + 1)], [AREA.left, right]);
  const y = scaleLinear(values.domain, [AREA.bottom, AREA.top]).nice(4);
  const area = { y: AREA.top, height: AREA.bottom - AREA.top };
  const upright = (step: number): string => `M${x(step)} ${AREA.top}V${AREA.bottom}`;

  function stepAt({ clientX, currentTarget }: PointerEvent<SVGRectElement>): number {
    // As a share of the width, which holds on a tour's zoomed stage too.
    const box = currentTarget.getBoundingClientRect();
    const at = x.invert(AREA.left + ((clientX - box.left) / box.width) * (right - AREA.left));
    return axis.steps.reduce((best, step) =>
      Math.abs(step - at) < Math.abs(best - at) ? step : best,
    );
  }

  return (
    <Frame label={label} width={width} height={AREA.end} legend={legend}>
      {axis.flaggedFrom !== null && (
        <rect
          x={x(axis.flaggedFrom)}
          width={right - x(axis.flaggedFrom)}
          {...area}
          className="fill-warn-soft"
        />
      )}
      <g className="fill-muted tabular-nums">
        {y.ticks(4).map((tick) => (
          <g key={tick} transform={`translate(0 ${y(tick)})`}>
            <line x1={AREA.left} x2={right} className="stroke-line" />
            <text x={AREA.left - 6} dy="0.35em" textAnchor="end">
              {values.format(tick)}
            </text>
          </g>
        ))}
        {x
          .ticks(width / TICK_ROOM)
          .filter(Number.isInteger)
          .map((tick) => (
            <text key={tick} x={x(tick)} y={AREA.bottom + 16} textAnchor="middle">
              {formatCount(tick)}
            </text>
          ))}
        <text
          x={right}
          y={AREA.top - 9}
          textAnchor="end"
          className={pointed === null ? "" : "fill-ink"}
        >
          {pointed === null ? "by step" : `Step ${formatCount(pointed)}: ${describe(pointed)}`}
        </text>
      </g>
      {draw(x, y)}
      {axis.chosen !== null && <path d={upright(axis.chosen)} className="stroke-accent" />}
      {pointed !== null && <path d={upright(pointed)} className="stroke-muted opacity-60" />}
      {axis.steps.length > 0 && (
        <rect
          x={AREA.left}
          width={right - AREA.left}
          {...area}
          data-testid="steps"
          className="cursor-pointer fill-transparent"
          onPointerMove={(event) => setPointed(stepAt(event))}
          onPointerLeave={() => setPointed(null)}
          onPointerUp={(event) => axis.onChoose(stepAt(event))}
        />
      )}
      {drawOver?.(x, y)}
    </Frame>
  );
}
