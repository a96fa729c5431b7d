import clsx from "clsx";
import { Tooltip } from "radix-ui";
import { Link, type LinkProps } from "#components/providers/navigation.tsx";
import { formatCount } from "#lib/text/wording.ts";
import type { RatePoint } from "./chart-data.ts";
import { describeRate, formatInterval, formatPercent } from "./rate-text.ts";

interface MarkLinkProps extends Omit<LinkProps, "title"> {
  title: string;
  lines: string[];
}

/** Opens what lies behind a mark, and spells it out on hover or focus. Works in HTML and SVG. */
export function MarkLink({ title, lines, ...props }: MarkLinkProps) {
  return (
    <Tooltip.Provider delayDuration={120} disableHoverableContent>
      <Tooltip.Root>
        <Tooltip.Trigger asChild>
          <Link aria-label={`${title}. ${lines.join(" ")}`} {...props} />
        </Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content
            sideOffset={4}
            collisionPadding={8}
            className="pointer-events-none z-50 max-w-80 space-y-0.5 rounded-lg bg-ink px-3 py-2 text-page text-xs shadow-lg"
          >
            <p className="wrap-anywhere font-semibold">{title}</p>
            {lines.map((line) => (
              <p key={line}>{line}</p>
            ))}
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}

export function RateLink({
  point: { title, rate, measure, href },
  ...props
}: Omit<LinkProps, "href" | "title"> & { point: RatePoint }) {
  return <MarkLink {...props} href={href} title={title} lines={[describeRate(rate, measure)]} />;
}

/** A rate in a table: its value, with its interval and n in smaller type. */
export function RateFigure({ point }: { point: RatePoint }) {
  const { rate, measure } = point;
  if (rate.value === null) {
    return <span className="whitespace-nowrap text-muted text-xs">{measure.absent}</span>;
  }
  // With no interval to qualify it, a bold 100% would pass for a finding.
  const [figure, evidence] = rate.interval
    ? [formatPercent(rate.value), `${formatInterval(rate)} · n ${formatCount(rate.n)}`]
    : [`${formatCount(rate.hits)} of ${formatCount(rate.n)}`, "one story"];
  return (
    <RateLink point={point} className="group inline-grid whitespace-nowrap tabular-nums leading-4">
      <span className={clsx("group-hover:underline", rate.interval && "font-semibold")}>
        {figure}
      </span>{" "}
      <span className="text-[11px] text-muted">{evidence}</span>
    </RateLink>
  );
}
