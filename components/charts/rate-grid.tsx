import { type RatePoint, type RateTable, ratesInColumn } from "./chart-data.ts";
import { RateFigure, RateLink } from "./rate-link.tsx";
import { describeSizes } from "./rate-text.ts";

function shadeOf(value: number | null): string | undefined {
  if (value === null) return undefined;
  return `color-mix(in oklab, var(--color-heat) ${100 * value}%, var(--color-card))`;
}

function Cell({ point }: { point: RatePoint | null }) {
  if (!point) return <td className="text-center text-muted text-xs">no traces</td>;
  return (
    <td className="h-6 p-0" style={{ background: shadeOf(point.rate.value) }}>
      <RateLink
        point={point}
        className="flex h-full items-center justify-center px-1.5 -outline-offset-2 hover:outline-2 hover:outline-ink"
      >
        <RateFigure rate={point.rate} />
      </RateLink>
    </td>
  );
}

/** Figures shaded by value: stays readable with more series than lines can bear. */
export function RateGrid({ table }: { table: RateTable }) {
  return (
    <div className="mx-4 mb-3 grow overflow-x-auto">
      <table className="size-full text-[13px]">
        <thead>
          <tr className="h-9 text-muted text-xs">
            <th scope="col" className="sticky left-0 bg-card pr-3 text-left font-normal">
              {table.axisTitle}
            </th>
            {table.columns.map((column, index) => (
              <th key={column} scope="col" className="px-1 font-normal">
                <span className="line-clamp-2 font-medium text-ink">{column}</span>
                <span className="whitespace-nowrap text-[11px]">
                  {describeSizes(ratesInColumn(table, index))}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.series.map((series) => (
            <tr key={series.id}>
              <th
                scope="row"
                className="wrap-anywhere sticky left-0 z-10 w-[36%] min-w-36 bg-card pr-3 text-left font-normal leading-4"
              >
                {series.label}
              </th>
              {table.columns.map((column, index) => (
                <Cell key={column} point={series.points[index] ?? null} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
