import type { ReactNode } from "react";
import type { RatePoint } from "#components/charts/chart-data.ts";
import { formatInterval, formatPercent } from "#components/charts/rate-text.ts";
import { Link } from "#components/providers/navigation.tsx";
import type { Coefficient } from "#lib/schema/study/study-results.ts";
import { formatCoefficient, formatCoefficientInterval } from "#lib/text/coefficient.ts";
import { formatCount } from "#lib/text/wording.ts";

export const CAPTION = "px-4 pt-2 pb-3 text-muted text-xs";

interface HeadlineProps {
  title: string;
  figure: string;
  evidence: string;
  href: string;
}

function Headline({ title, figure, evidence, href }: HeadlineProps) {
  return (
    <Link href={href} className="grid content-start rounded-lg px-2 py-1 hover:bg-sunken">
      <span className="text-muted text-xs">{title}</span>
      <span className="font-semibold font-serif text-2xl tabular-nums">{figure}</span>
      <span className="text-[11px] text-muted tabular-nums">{evidence}</span>
    </Link>
  );
}

export function Headlines({ children }: { children: ReactNode }) {
  return <div className="flex flex-wrap gap-x-5 px-2 pb-3">{children}</div>;
}

export function CoefficientHeadline({
  coefficient: { value, interval, n },
  ...props
}: Pick<HeadlineProps, "title" | "href"> & { coefficient: Coefficient }) {
  const range = interval ? formatCoefficientInterval(interval) : "no interval";
  const reason = value === null ? "only one label was used" : range;
  const evidence = `${reason} · n ${formatCount(n)}`;
  return <Headline {...props} figure={formatCoefficient(value)} evidence={evidence} />;
}

export function RateHeadline({ title, rate, href }: Omit<RatePoint, "measure">) {
  if (rate.value === null) return null;
  const evidence = `${formatInterval(rate)} · n ${formatCount(rate.n)}`;
  return (
    <Headline title={title} href={href} figure={formatPercent(rate.value)} evidence={evidence} />
  );
}
