import type { ReactNode } from "react";
import { ChartCard } from "#components/charts/chart-card.tsx";
import { rateCells } from "#components/charts/chart-csv.ts";
import type { Measure, RateRow } from "#components/charts/chart-data.ts";
import { RatePlot } from "#components/charts/interval-plot.tsx";
import { formatInterval, formatPercent } from "#components/charts/rate-text.ts";
import { Link } from "#components/providers/navigation.tsx";
import { type FacetChoice, rowsOfDataset } from "#components/runs/addresses.ts";
import { Card } from "#components/ui/card.tsx";
import type { DatasetAudit } from "#lib/schema/checks.ts";
import type { Dataset } from "#lib/schema/dataset.ts";
import type { Rate } from "#lib/schema/rate.ts";
import { formatCount } from "#lib/text/wording.ts";

const TITLE = "Audit of published answers";
const CONTRADICTED: Measure = { hits: "contradicted", absent: "not read" };

interface AuditProps {
  dataset: Dataset;
  audit: DatasetAudit;
}

function contradictedRows({ dataset, audit }: AuditProps): RateRow[] {
  function rowOf(label: string, rate: Rate, facets: FacetChoice): RateRow {
    const href = rowsOfDataset(dataset.id, { ...facets, gold: ["contradicted"] });
    return { id: label, label, title: `Contradicted: ${label}`, rate, measure: CONTRADICTED, href };
  }
  return [
    rowOf("All questions", audit.contradicted, {}),
    ...audit.byOrder.map(({ order, contradicted }) =>
      rowOf(`Depth ${order}`, contradicted, { order: [String(order)] }),
    ),
  ];
}

interface FindingProps {
  title: string;
  count: number | null;
  href: string;
  children: ReactNode;
}

function Finding({ title, count, href, children }: FindingProps) {
  return (
    <Link
      href={href}
      className="grid content-start items-baseline gap-x-2 rounded-lg border px-3 py-2 hover:bg-sunken max-sm:grid-cols-[auto_1fr]"
    >
      <span className="col-span-full text-muted text-xs">{title}</span>{" "}
      <span className="font-semibold font-serif text-2xl">
        {count === null ? "—" : formatCount(count)}
      </span>{" "}
      <span className="text-muted text-xs">{children}</span>
    </Link>
  );
}

function describeShare(rate: Rate): string {
  if (rate.value === null) return "none to compare";
  return `of ${formatCount(rate.n)}: ${formatPercent(rate.value)} (${formatInterval(rate)})`;
}

function Findings({ dataset, audit: { derived, contradicted } }: AuditProps) {
  const rowsWith = (...gold: string[]) => rowsOfDataset(dataset.id, { gold });
  const answered = contradicted.n > 0 ? rowsWith("confirmed", "contradicted") : rowsWith();
  return (
    <div className="grid gap-2 px-4 pb-4 sm:grid-cols-3">
      <Finding title="The engine answers" count={derived.hits} href={answered}>
        {describeShare(derived)}
      </Finding>
      <Finding
        title="It contradicts"
        count={contradicted.n > 0 ? contradicted.hits : null}
        href={rowsWith("contradicted")}
      >
        {describeShare(contradicted)}
      </Finding>
      <Finding title="It abstains on" count={derived.n - derived.hits} href={rowsWith("unread")}>
        of {formatCount(derived.n)}
      </Finding>
    </div>
  );
}

/** The published answers, held against those that the belief engine derives. */
export function GoldAudit(props: AuditProps) {
  if (props.audit.contradicted.n === 0) {
    return (
      <Card title={TITLE}>
        <Findings {...props} />
        <p className="px-4 pb-4 text-muted">
          {props.audit.given.model > 0
            ? "Events that a model proposed are no evidence for or against a published answer."
            : "No question has both a published answer and one that the belief engine derives."}
        </p>
      </Card>
    );
  }

  const rows = contradictedRows(props);
  return (
    <ChartCard
      title={TITLE}
      subject={props.dataset.name}
      caption="The share of published answers that the belief engine contradicts, with 95% intervals. It works from the story alone, under the dataset's convention. Published answers are never changed."
      figures={rows.map(({ label, rate }) => ({ questions: label, ...rateCells(rate) }))}
      draw={(width) => <RatePlot label="Contradicted answers" rows={rows} width={width} />}
      lead={<Findings {...props} />}
    />
  );
}
