import { ChartCard } from "#components/charts/chart-card.tsx";
import { tableRows } from "#components/charts/chart-csv.ts";
import { ACCURACY, type RateSeries, type RateTable } from "#components/charts/chart-data.ts";
import { RateGrid } from "#components/charts/rate-grid.tsx";
import { describeRate } from "#components/charts/rate-text.ts";
import { Link } from "#components/providers/navigation.tsx";
import { rowsOfDataset } from "#components/runs/addresses.ts";
import { describeShortcut, shortcutTitle } from "#components/runs/check-rates.ts";
import { Card } from "#components/ui/card.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { ALL_SHORTCUTS } from "#lib/query/traces/filter.ts";
import type { DatasetAudit } from "#lib/schema/checks.ts";
import type { Dataset } from "#lib/schema/dataset.ts";

const TITLE = "Shortcut audit";

function auditTable(datasetId: string, audit: DatasetAudit): RateTable {
  const overall = { column: "Beliefs", name: "belief questions", facets: { asks: ["belief"] } };
  const groups = [
    { ...overall, shortcuts: audit.shortcuts },
    ...audit.byOrder.map(({ order, shortcuts }) => ({
      column: String(order),
      name: `depth ${order}`,
      facets: { order: [String(order)] },
      shortcuts,
    })),
  ];

  const series = audit.shortcuts.map(({ name }): RateSeries => {
    const label = shortcutTitle(name);
    const points = groups.map(({ facets, shortcuts, ...group }) => {
      const rate = shortcuts.find((score) => score.name === name)?.accuracy;
      if (!rate) return null;
      const title = `${label}, ${group.name}`;
      const href = rowsOfDataset(datasetId, { ...facets, fails: [name] });
      return { title, rate, measure: ACCURACY, href };
    });
    return { id: name, label, look: "plain", points };
  });
  const columns = groups.map(({ column }) => column);
  return {
    valueTitle: "Accuracy",
    axisTitle: "All belief questions, and by depth",
    columns,
    series,
  };
}

/** How far rules that track no belief get on a dataset. */
export function ShortcutAudit({ dataset, audit }: { dataset: Dataset; audit: DatasetAudit }) {
  if (audit.shortcuts.length === 0) {
    return (
      <Card title={TITLE}>
        <p className="px-4 pb-4 text-muted">
          No shortcut applies. They need belief questions with options, or with a story that the
          belief engine can read.
        </p>
      </Card>
    );
  }

  const table = auditTable(dataset.id, audit);
  const hardest = rowsOfDataset(dataset.id, { asks: ["belief"], fails: [ALL_SHORTCUTS] });
  return (
    <ChartCard
      title={TITLE}
      subject={dataset.name}
      caption="How often a rule that tracks no belief is right, with 95% intervals. Each figure opens the questions on which the rule fails."
      figures={tableRows(table, "shortcut", "depth")}
      draw={(width) => <RateGrid table={table} width={width} />}
    >
      <div className="flex flex-col gap-1.5 px-4 pt-3 text-[13px]">
        {audit.allFail.n > 0 && (
          <p>
            <Link href={hardest} className={`${LINK_CLASS} font-semibold`}>
              Every shortcut that reads the story fails
            </Link>{" "}
            on {describeRate(audit.allFail, { hits: "belief questions", absent: "none" })}
          </p>
        )}
        <details>
          <summary className="py-0.5 text-muted hover:text-ink">What each shortcut does</summary>
          <dl className="mt-1 grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 text-xs">
            {table.series.map(({ id, label }) => (
              <div key={id} className="contents">
                <dt className="font-medium">{label}</dt>
                <dd className="text-muted">{describeShortcut(id)}</dd>
              </div>
            ))}
          </dl>
        </details>
      </div>
    </ChartCard>
  );
}
