import clsx from "clsx";
import { Tooltip } from "radix-ui";
import { Link, type LinkProps } from "#components/providers/navigation.tsx";
import type { Rate } from "#lib/schema/rate.ts";
import type { RatePoint } from "./chart-data.ts";
import { describeRate, formatInterval, formatPercent } from "./rate-text.ts";

/** Opens the traces behind a rate, and spells it out on hover or focus. Works in HTML and SVG. */
export function RateLink({ point, ...props }: Omit<LinkProps, "href"> & { point: RatePoint }) {
  const description = describeRate(point.rate);
  return (
    <Tooltip.Provider delayDuration={120} disableHoverableContent>
      <Tooltip.Root>
        <Tooltip.Trigger asChild>
          <Link href={point.href} aria-label={`${point.title}. ${description}`} {...props} />
        </Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content
            sideOffset={4}
            collisionPadding={8}
            className="pointer-events-none z-50 max-w-72 rounded-lg bg-ink px-3 py-2 text-page text-xs shadow-lg"
          >
            <p className="wrap-anywhere font-semibold">{point.title}</p>
            <p>{description}</p>
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}

/** The value with its interval in smaller type. */
export function RateFigure({ rate, stacked }: { rate: Rate; stacked?: boolean }) {
  if (rate.value === null) return <span className="text-muted text-xs">not graded</span>;
  return (
    <span
      className={clsx("whitespace-nowrap tabular-nums", stacked && "grid text-center leading-3.5")}
    >
      <span className="font-semibold">{formatPercent(rate.value)}</span>{" "}
      <span className="text-[11px] opacity-90">{formatInterval(rate)}</span>
    </span>
  );
}
