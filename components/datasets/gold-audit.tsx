import type { ReactNode } from "react";
import { ChartCard } from "#components/charts/chart-card.tsx";
import { rateCells } from "#components/charts/chart-csv.ts";
import type { Measure, RateRow } from "#components/charts/chart-data.ts";
import { RatePlot } from "#components/charts/interval-plot.tsx";
import { formatInterval, formatPercent } from "#components/charts/rate-text.ts";
import { Link } from "#components/providers/navigation.tsx";
import { type FacetChoice, rowsOfDataset } from "#components/runs/addresses.ts";
import { Card } from "#components/ui/card.tsx";
import { countOf, formatCount } from "#components/ui/format.ts";
import { LINK_CLASS } from "#components/ui/page.tsx";
import type { DatasetAudit } from "#lib/schema/checks.ts";
import type { Dataset } from "#lib/schema/dataset.ts";
import type { Rate } from "#lib/schema/rate.ts";

const TITLE = "Audit of published answers";
const CONTRADICTED: Measure = { hits: "contradicted", absent: "not read" };

interface AuditProps {
  dataset: Dataset;
  audit: DatasetAudit;
}

function contradictedRows({ dataset, audit }: AuditProps): RateRow[] {
  function rowOf(label: string, rate: Rate, facets: FacetChoice): RateRow {
    const href = rowsOfDataset(dataset.id, { ...facets, gold: ["contradicted"] });
    return { id: label, label, title: label, rate, measure: CONTRADICTED, href };
  }
  return [
    rowOf("All questions", audit.contradicted, {}),
    ...audit.byOrder.map(({ order, contradicted }) =>
      rowOf(`Depth ${order}`, contradicted, { order: [String(order)] }),
    ),
  ];
}

function Finding({ href, rate, children }: { href: string; rate: Rate; children: ReactNode }) {
  if (rate.value === null) return null;
  return (
    <li>
      <Link href={href} className={`${LINK_CLASS} font-semibold`}>
        {children} {formatCount(rate.hits)} of {formatCount(rate.n)}
      </Link>{" "}
      <span className="text-muted text-xs">
        {formatPercent(rate.value)} ({formatInterval(rate)})
      </span>
    </li>
  );
}

function Findings({ dataset, audit: { derived, contradicted } }: AuditProps) {
  const rowsWith = (...gold: string[]) => rowsOfDataset(dataset.id, { gold });
  const unread = derived.n - derived.hits;
  return (
    <ul className="flex flex-col gap-1.5 px-4 py-2 text-[13px]">
      <Finding
        rate={derived}
        href={contradicted.n > 0 ? rowsWith("confirmed", "contradicted") : rowsWith()}
      >
        The engine answers
      </Finding>
      <Finding rate={contradicted} href={rowsWith("contradicted")}>
        It contradicts
      </Finding>
      {unread > 0 && (
        <li>
          <Link href={rowsWith("unread")} className={`${LINK_CLASS} font-semibold`}>
            It abstains on {countOf(unread, "question")}
          </Link>{" "}
          <span className="text-muted text-xs">and says what stopped it</span>
        </li>
      )}
    </ul>
  );
}

/** The published answers, held against those that the belief engine derives. */
export function GoldAudit(props: AuditProps) {
  if (props.audit.contradicted.n === 0) {
    return (
      <Card title={TITLE}>
        <p className="px-4 text-muted">
          No question has both a published answer and one that the belief engine derives.
        </p>
        <Findings {...props} />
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
    >
      <Findings {...props} />
    </ChartCard>
  );
}
