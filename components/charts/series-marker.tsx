const SHAPES = [
  "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  "M-4-4h8v8h-8z",
  "M0-5.5L5.5 4h-11z",
  "M0-5.5L5.5 0L0 5.5L-5.5 0z",
  "M0 5.5L5.5-4h-11z",
  "M-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z",
];

// Written out, since Tailwind keeps only the colours that it finds in the source.
const COLOURS = [
  "text-series-1",
  "text-series-2",
  "text-series-3",
  "text-series-4",
  "text-series-5",
  "text-series-6",
];

/** How many series can be told apart by shape and colour. */
export const MAX_SERIES = SHAPES.length;

export function seriesColour(series: number): string | undefined {
  return COLOURS[series];
}

export function SeriesMarker({ series, x, y }: { series: number; x: number; y: number }) {
  return (
    <path
      d={SHAPES[series]}
      transform={`translate(${x} ${y})`}
      className="fill-current stroke-card"
    />
  );
}
