import { type RatePoint, type RateTable, ratesInColumn } from "./chart-data.ts";
import { Frame } from "./frame.tsx";
import { RateLink } from "./rate-link.tsx";
import { describeSizes, formatInterval, formatPercent } from "./rate-text.ts";
import { layOutRows, RowLabel } from "./rows.tsx";
import { fitText } from "./text-width.ts";

const HEADER_HEIGHT = 48;
const ROW_HEIGHT = 31;
const MIN_COLUMN_WIDTH = 54;

function Cell({ point, width }: { point: RatePoint | null; width: number }) {
  const value = point?.rate.value ?? null;
  if (!point || value === null) {
    return (
      <text x={width / 2} y={ROW_HEIGHT / 2} dy="0.35em" className="fill-muted">
        —
      </text>
    );
  }
  return (
    <RateLink point={point} className="group">
      <rect
        width={width - 1}
        height={ROW_HEIGHT - 1}
        fillOpacity={value}
        className="fill-heat group-hover:stroke-ink"
      />
      <text x={width / 2} y={13} className="font-semibold">
        {formatPercent(value)}
      </text>
      <text x={width / 2} y={26} className="text-[10.5px]">
        {formatInterval(point.rate)}
      </text>
    </RateLink>
  );
}

/** Figures shaded by value: stays readable with more series than lines can bear. */
export function RateGrid({ table, width }: { table: RateTable; width: number }) {
  const { columns, series, axisTitle } = table;
  const labels = series.map(({ label }) => label);
  const rows = layOutRows(labels, width, columns.length * MIN_COLUMN_WIDTH, ROW_HEIGHT);
  const columnWidth = Math.max(MIN_COLUMN_WIDTH, (width - rows.left) / columns.length);
  const right = Math.floor(rows.left + columns.length * columnWidth);
  const leftOf = (column: number) => rows.left + column * columnWidth;

  return (
    <Frame
      label={`Chart by ${axisTitle}`}
      width={right}
      height={HEADER_HEIGHT + series.length * rows.step}
    >
      <g textAnchor="middle" className="fill-muted text-[11px]">
        <text x={(rows.left + Math.min(right, width)) / 2} y={11}>
          {axisTitle}
        </text>
        {columns.map((column, index) => (
          <g key={column} transform={`translate(${leftOf(index + 0.5)} 28)`}>
            <text className="fill-ink font-medium text-xs">{fitText(column, columnWidth - 6)}</text>
            <text y={14}>{describeSizes(ratesInColumn(table, index))}</text>
          </g>
        ))}
      </g>
      {series.map(({ id, label, points }, row) => (
        <g key={id} transform={`translate(0 ${HEADER_HEIGHT + row * rows.step})`}>
          <RowLabel text={label} rows={rows} />
          {columns.map((column, index) => (
            <g
              key={column}
              transform={`translate(${leftOf(index)} ${rows.indent})`}
              textAnchor="middle"
            >
              <Cell point={points[index] ?? null} width={columnWidth} />
            </g>
          ))}
        </g>
      ))}
    </Frame>
  );
}
