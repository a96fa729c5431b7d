import { type RatePoint, type RateTable, ratesInColumn } from "./chart-data.ts";
import { Frame } from "./frame.tsx";
import { RateLink } from "./rate-link.tsx";
import { describeSizes, formatInterval, formatPercent } from "./rate-text.ts";
import { layOutRows, RowLabel } from "./rows.tsx";
import { fitText, wrapText } from "./text-width.ts";

/** Without the lines of the columns' names. */
const HEADER_HEIGHT = 34;
const LINE_HEIGHT = 14;
const MAX_NAME_LINES = 3;
const ROW_HEIGHT = 31;
const MIN_COLUMN_WIDTH = 54;

/** What is left over after the last line is shortened with it. */
function nameLines(name: string, width: number): string[] {
  const lines = wrapText(name, width);
  const last = lines.splice(MAX_NAME_LINES - 1).join(" ");
  return [...lines, last].filter(Boolean).map((line) => fitText(line, width));
}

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
  const names = columns.map((column) => nameLines(column, columnWidth - 6));
  const namesHeight = Math.max(1, ...names.map(({ length }) => length)) * LINE_HEIGHT;
  const top = HEADER_HEIGHT + namesHeight;

  return (
    <Frame label={`Chart by ${axisTitle}`} width={right} height={top + series.length * rows.step}>
      <g textAnchor="middle" className="fill-muted text-[11px]">
        <text x={(rows.left + Math.min(right, width)) / 2} y={11}>
          {axisTitle}
        </text>
        {[...columns.keys()].map((index) => (
          <g key={index} transform={`translate(${leftOf(index + 0.5)} 28)`}>
            {names[index]?.map((line, row) => (
              <text key={line} y={row * LINE_HEIGHT} className="fill-ink font-medium text-xs">
                {line}
              </text>
            ))}
            <text y={namesHeight}>{describeSizes(ratesInColumn(table, index))}</text>
          </g>
        ))}
      </g>
      {series.map(({ id, label, points }, row) => (
        <g key={id} transform={`translate(0 ${top + row * rows.step})`}>
          <RowLabel text={label} rows={rows} />
          {[...columns.keys()].map((index) => (
            <g
              key={index}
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
