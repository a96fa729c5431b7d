import { scaleLinear } from "d3-scale";
import { sumBy } from "#lib/lists/sums.ts";
import { formatCount } from "#lib/text/wording.ts";
import { Frame } from "./frame.tsx";
import { MarkLink } from "./rate-link.tsx";
import { layOutRows, RowLabel } from "./rows.tsx";
import { textWidth } from "./text-width.ts";

const BAR_HEIGHT = 20;
const ROW_HEIGHT = 28;
const MIN_BAR_WIDTH = 200;

export interface BarPart {
  id: string;
  label: string;
  fill: string;
  text: string;
}

export interface Bar {
  id: string;
  label: string;
  segments: { part: BarPart; count: number; href: string }[];
}

/** The parts that any of the bars has, in order. */
export function partsOf(bars: Bar[]): BarPart[] {
  const segments = bars.flatMap((bar) => bar.segments);
  const inUse = new Set(segments.filter(({ count }) => count > 0).map(({ part }) => part.id));
  return (bars[0]?.segments ?? []).map(({ part }) => part).filter(({ id }) => inUse.has(id));
}

/** Counts as parts of a whole. Each shows its count where that fits, and opens its traces. */
export function BarSegments({ bar, width }: { bar: Bar; width: number }) {
  const segments = bar.segments.filter(({ count }) => count > 0);
  const total = sumBy(segments, ({ count }) => count);
  // Every part gets a little room first, so that one trace in thousands can be seen and chosen.
  const least = 3;
  const lengthOf = scaleLinear([0, total], [least, width - least * (segments.length - 1)]);
  let reached = 0;

  return segments.map(({ part, count, href }) => {
    const [left, length, text] = [reached, lengthOf(count), formatCount(count)];
    reached += length;
    return (
      <MarkLink
        key={part.id}
        href={href}
        title={bar.label}
        lines={[`${part.label}: ${text} of ${formatCount(total)}`]}
        className="group"
      >
        <rect
          x={left}
          width={length - 1}
          height={BAR_HEIGHT}
          rx={2}
          fill={part.fill}
          className="group-hover:stroke-ink"
        />
        {textWidth(text) + 3 <= length && (
          <text
            x={left + (length - 1) / 2}
            y={BAR_HEIGHT / 2}
            dy="0.35em"
            textAnchor="middle"
            fill={part.text}
            className="text-[11px]"
          >
            {text}
          </text>
        )}
      </MarkLink>
    );
  });
}

export function StackedBars({ label, bars, width }: { label: string; bars: Bar[]; width: number }) {
  const labels = bars.map((bar) => bar.label);
  const rows = layOutRows(labels, width, MIN_BAR_WIDTH, ROW_HEIGHT);
  const legend = partsOf(bars).map((part) => ({
    ...part,
    symbol: <rect x={-5} y={-5} width={10} height={10} rx={2} fill={part.fill} />,
  }));
  const inset = rows.indent + (ROW_HEIGHT - BAR_HEIGHT) / 2;
  return (
    <Frame label={label} width={width} height={bars.length * rows.step + 8} legend={legend}>
      {bars.map((bar, index) => (
        <g key={bar.id} transform={`translate(0 ${index * rows.step})`}>
          <RowLabel text={bar.label} rows={rows} />
          <g transform={`translate(${rows.left} ${inset})`}>
            <BarSegments bar={bar} width={width - rows.left} />
          </g>
        </g>
      ))}
    </Frame>
  );
}
