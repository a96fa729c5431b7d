import { scaleLinear } from "d3-scale";
import { formatCount } from "#components/ui/format.ts";
import type { Rate } from "#lib/schema/rate.ts";
import { PERCENT_TICKS, type RateRow } from "./chart-data.ts";
import { RateFigure, RateLink } from "./rate-link.tsx";
import { formatPercent } from "./rate-text.ts";

/** In percent of the track, so that the plot follows its card without being measured. */
const x = scaleLinear([0, 1], ["0%", "100%"]);

function Track({ rate: { value, interval } }: { rate: Rate }) {
  return (
    <span className="relative mx-3 min-h-5 self-stretch @max-md:order-last @max-md:col-span-full">
      <svg aria-hidden="true" className="absolute size-full overflow-visible">
        {PERCENT_TICKS.map((tick) => (
          <line key={tick} x1={x(tick)} x2={x(tick)} y2="100%" className="stroke-line" />
        ))}
        {interval && (
          <line
            x1={x(interval.low)}
            x2={x(interval.high)}
            y1="50%"
            y2="50%"
            strokeWidth={2}
            strokeLinecap="round"
            className="stroke-ink/55 group-hover:stroke-accent"
          />
        )}
        {value !== null && (
          <circle cx={x(value)} cy="50%" r={4} className="fill-ink group-hover:fill-accent" />
        )}
      </svg>
    </span>
  );
}

/** A dot and its interval for each row, on one axis from 0 to 100%. */
export function IntervalPlot({ rows }: { rows: RateRow[] }) {
  return (
    <div className="@container flex grow flex-col px-2 pb-3">
      <div className="grid grow grid-rows-[2.25rem] grid-cols-[fit-content(43%)_1fr_auto_auto] gap-x-2 text-[13px] @max-md:grid-cols-[minmax(0,1fr)_auto_auto]">
        <div
          aria-hidden
          className="col-span-full grid grid-cols-subgrid items-end px-2 pb-1 text-muted text-xs"
        >
          <span className="@max-md:hidden" />
          <span className="relative mx-3 h-4 @max-md:col-span-full">
            {PERCENT_TICKS.map((tick) => (
              <span key={tick} style={{ left: x(tick) }} className="absolute -translate-x-1/2">
                {formatPercent(tick)}
              </span>
            ))}
          </span>
          <span className="col-start-4 text-right @max-md:hidden">n</span>
        </div>
        {rows.map((row) => (
          <RateLink
            key={row.id}
            point={row}
            className="group col-span-full grid min-h-8 grid-cols-subgrid items-center rounded-md px-2 hover:bg-sunken @max-md:rounded-none @max-md:border-t @max-md:py-1"
          >
            <span className="wrap-anywhere line-clamp-2 leading-4">{row.label}</span>
            <Track rate={row.rate} />
            <span className="pl-1 text-right">
              <RateFigure rate={row.rate} />
            </span>
            <span className="pl-2 text-right text-muted text-xs tabular-nums">
              <span className="@md:hidden">n = </span>
              {formatCount(row.rate.n)}
            </span>
          </RateLink>
        ))}
      </div>
    </div>
  );
}
