import type { Look, Named } from "./chart-data.ts";
import type { LegendEntry } from "./frame.tsx";

const CIRCLE = "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0";
const SHAPES = [
  CIRCLE,
  "M-4-4h8v8h-8z",
  "M0-5.5L5.5 4h-11z",
  "M0-5.5L5.5 0L0 5.5L-5.5 0z",
  "M0 5.5L5.5-4h-11z",
  "M-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z",
];

/** How many series have a shape and a colour of their own. Later ones pair them anew. */
export const MAX_SERIES = SHAPES.length;

export function colourOf(look: Look): string {
  if (look === "plain") return "var(--color-ink)";
  if (look === "reference") return "var(--color-reference)";
  const round = Math.floor(look / MAX_SERIES);
  return `var(--color-series-${((look + round) % MAX_SERIES) + 1})`;
}

export function dashesOf(look: Look): string | undefined {
  return look === "reference" ? "4 3" : undefined;
}

export function SeriesMarker({ look, x, y }: { look: Look; x: number; y: number }) {
  const colour = colourOf(look);
  if (look === "reference") {
    return <circle cx={x} cy={y} r={3} stroke={colour} strokeWidth={1.5} className="fill-card" />;
  }
  return (
    <path
      d={look === "plain" ? CIRCLE : SHAPES[look % MAX_SERIES]}
      transform={`translate(${x} ${y})`}
      fill={colour}
      className="stroke-card"
    />
  );
}

export function legendOf(series: Named[]): LegendEntry[] {
  return series.map(({ id, label, look }) => ({
    id,
    label,
    symbol: <SeriesMarker look={look} x={0} y={0} />,
  }));
}
