import clsx from "clsx";
import { scaleLinear } from "d3-scale";
import type { RatePoint } from "./chart-data.ts";
import { Frame } from "./frame.tsx";
import { RateLink } from "./rate-link.tsx";
import { describeSizes, formatInterval, formatPercent } from "./rate-text.ts";
import { layOutRows, RowLabel } from "./rows.tsx";
import { fitText, wrapText } from "./text-width.ts";

const LINE_HEIGHT = 15;
const ROW_HEIGHT = 34;
const GAP = 14;
/** From this width on, a figure stands beside its mark and not above it. */
const WIDE_PANEL = 170;
const MIN_PANEL = 100;
const VALUE_WIDTH = 37;
const FIGURE_WIDTH = 82;
const TICKS = [0, 0.5, 1];

export interface PanelRow {
  id: string;
  label: string;
  /** Goes with the label, in smaller type. */
  note: string;
  isNotable: boolean;
  /** One for each panel. */
  points: (RatePoint | null)[];
}

interface Panel {
  x: (share: number) => number;
  width: number;
  isWide: boolean;
}

function Mark({ point, panel: { x, width, isWide } }: { point: RatePoint; panel: Panel }) {
  const { value, interval } = point.rate;
  const y = isWide ? ROW_HEIGHT / 2 : ROW_HEIGHT - 9;
  const figure = { x: isWide ? x(1) + 10 : x(0), y: isWide ? y + 4 : 14 };
  if (value === null) {
    return (
      <text {...figure} className="fill-muted text-[11px]">
        {point.measure.absent}
      </text>
    );
  }
  return (
    <RateLink point={point} className="group">
      <rect
        width={width}
        height={ROW_HEIGHT}
        className="fill-transparent group-hover:fill-sunken"
      />
      {TICKS.map((tick) => (
        <path
          key={tick}
          d={isWide ? `M${x(tick)} 0v${ROW_HEIGHT}` : `M${x(tick)} ${y - 5}v10`}
          className="stroke-line-strong"
        />
      ))}
      {interval && (
        <path
          d={`M${x(interval.low)} ${y}H${x(interval.high)}`}
          strokeWidth={2}
          className="stroke-ink opacity-55"
        />
      )}
      <circle cx={x(value)} cy={y} r={isWide ? 4 : 3} />
      <text {...figure} className="font-semibold">
        {formatPercent(value)}
      </text>
      <text x={figure.x + VALUE_WIDTH} y={figure.y} className="fill-muted text-[10.5px]">
        {interval && formatInterval(point.rate)}
      </text>
    </RateLink>
  );
}

interface RatePanelsProps {
  label: string;
  titles: string[];
  rows: PanelRow[];
  width: number;
}

/** Several rates for each row, as dots with intervals, in panels that all run from 0 to 100%. */
export function RatePanels({ label, titles, rows, width }: RatePanelsProps) {
  const names = rows.flatMap((row) => [row.label, row.note]);
  const layout = layOutRows(names, width, titles.length * MIN_PANEL, ROW_HEIGHT);
  const panelWidth = (width - layout.left) / titles.length;
  const isWide = panelWidth >= WIDE_PANEL;
  const x = scaleLinear([0, 1], [4, panelWidth - GAP - (isWide ? FIGURE_WIDTH : 0)]);
  const panel = { x, width: panelWidth, isWide };
  const leftOf = (column: number) => layout.left + column * panelWidth;

  const headings = titles.map((title) => wrapText(title, panelWidth - GAP));
  const sizesY = (Math.max(...headings.map(({ length }) => length)) + 1) * LINE_HEIGHT;
  const top = sizesY + (isWide ? 2 : 1) * LINE_HEIGHT - 6;
  const isStacked = layout.indent > 0;
  const indent = isStacked ? layout.indent + LINE_HEIGHT : 0;
  const step = indent + ROW_HEIGHT;

  return (
    <Frame label={label} width={width} height={top + rows.length * step}>
      {headings.map((lines, column) => (
        <g key={titles[column]} transform={`translate(${leftOf(column)} 0)`}>
          {lines.map((line, index) => (
            <text key={line} x={x(0)} y={(index + 1) * LINE_HEIGHT} className="font-semibold">
              {line}
            </text>
          ))}
          <g className="fill-muted text-[11px]">
            <text x={x(0)} y={sizesY}>
              {describeSizes(rows.flatMap(({ points }) => points[column]?.rate ?? []))}
            </text>
            {(isWide ? TICKS : []).map((tick) => (
              <text key={tick} x={x(tick)} y={top - 6} textAnchor="middle">
                {formatPercent(tick)}
              </text>
            ))}
          </g>
        </g>
      ))}
      {rows.map(({ id, label: name, note, isNotable, points }, row) => (
        <g key={id} transform={`translate(0 ${top + row * step})`}>
          <path d={`M0 0H${width}`} className="stroke-line" />
          <RowLabel text={name} rows={{ ...layout, height: 22 }} />
          <text
            x={4}
            y={isStacked ? 30 : 28}
            className={clsx("text-[11px]", isNotable ? "fill-warn" : "fill-muted")}
          >
            {fitText(note, layout.labelWidth)}
          </text>
          {points.map((point, column) => (
            <g key={titles[column]} transform={`translate(${leftOf(column)} ${indent})`}>
              {point && <Mark point={point} panel={panel} />}
            </g>
          ))}
        </g>
      ))}
    </Frame>
  );
}
