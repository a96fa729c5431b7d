import clsx from "clsx";
import type { CSSProperties } from "react";
import { type RatePoint, type RateTable, ratesInColumn } from "./chart-data.ts";
import { RateFigure, RateLink } from "./rate-link.tsx";
import { describeSizes } from "./rate-text.ts";

/** In a narrow card, a row's name goes above its figures. */
const ROW = "auto-cols-[minmax(3.5rem,1fr)] @max-md:grid";
const ROW_NAME =
  "bg-card pr-3 font-normal @md:sticky @md:left-0 @max-md:row-end-1 @max-md:col-span-(--columns)";

function shadeOf(value: number | null): string | undefined {
  if (value === null) return undefined;
  return `color-mix(in oklab, var(--color-heat) ${100 * value}%, var(--color-card))`;
}

function Cell({ point }: { point: RatePoint | null }) {
  if (!point) return <td className="text-center text-muted text-xs">no traces</td>;
  return (
    <td className="h-8 border border-card p-0" style={{ background: shadeOf(point.rate.value) }}>
      <RateLink
        point={point}
        className="flex h-full items-center justify-center px-1.5 -outline-offset-2 hover:outline-2 hover:outline-ink"
      >
        <RateFigure rate={point.rate} stacked />
      </RateLink>
    </td>
  );
}

/** Figures shaded by value: stays readable with more series than lines can bear. */
export function RateGrid({ table }: { table: RateTable }) {
  return (
    <div className="@container mx-4 mb-3 grow overflow-x-auto">
      <table
        style={{ "--columns": table.columns.length } as CSSProperties}
        className="size-full text-[13px]"
      >
        <thead>
          <tr className={clsx(ROW, "text-muted text-xs @md:h-9")}>
            <th scope="col" className={clsx(ROW_NAME, "@md:text-right")}>
              {table.axisTitle}
            </th>
            {table.columns.map((column, index) => (
              <th
                key={column}
                scope="col"
                className="px-1 font-normal @md:w-[calc(56%/var(--columns))]"
              >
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
            <tr key={series.id} className={clsx(ROW, "@max-md:pt-2")}>
              <th
                scope="row"
                className={clsx(
                  ROW_NAME,
                  "wrap-anywhere z-10 text-left @md:w-[44%] @md:min-w-44 @md:leading-4",
                )}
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
