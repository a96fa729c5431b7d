import { ChartCard } from "#components/charts/chart-card.tsx";
import { type CsvRow, rateCells } from "#components/charts/chart-csv.ts";
import type { RateRow } from "#components/charts/chart-data.ts";
import { RatePlot } from "#components/charts/interval-plot.tsx";
import { formatPercent } from "#components/charts/rate-text.ts";
import { Notice } from "#components/ui/notice.tsx";
import { sumBy } from "#lib/lists/sums.ts";
import { LABEL_TITLES } from "#lib/schema/label.ts";
import { RatedLabel, type RunRates, type StudyResults } from "#lib/schema/study/study-results.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import type { Opener } from "./addresses.ts";

function rateRow({ run, ...rates }: RunRates, label: RatedLabel, open: Opener): RateRow {
  return {
    id: run.id,
    label: run.name,
    title: run.name,
    rate: rates[label],
    measure: {
      hits: `${label} before weighting`,
      absent: rates.drawn === 0 ? "nothing drawn" : "no labels",
    },
    href: open(rates[label].hits > 0 ? { run: run.id, rate: label } : { run: run.id }),
  };
}

function csvRow({ run, drawn, unsettled, covered, ...rates }: RunRates, label: RatedLabel): CsvRow {
  return { run: run.name, label, ...rateCells(rates[label]), drawn, unsettled, covered };
}

function captionOf({ rates, controls }: StudyResults): string {
  const total = (countIn: (run: RunRates) => number): number => sumBy(rates, countIn);
  const [labelled, drawn] = [total(({ shortcut }) => shortcut.n), total((run) => run.drawn)];
  const unsettled = total((run) => run.unsettled);
  return [
    "People's final labels, weighted for the sampling, with 95% intervals clustered by story.",
    labelled < drawn && `So far ${formatCount(labelled)} of ${formatCount(drawn)} have a label.`,
    unsettled > 0 && `Unsettled traces (${formatCount(unsettled)}) are split between their labels.`,
    controls > 0 && `Questions about a fact (${formatCount(controls)}) are left out.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function Gaps({ results: { rates, undrawn } }: { results: StudyResults }) {
  const partial = rates
    .filter(({ covered }) => covered > 0 && covered < 1)
    .map(({ run, covered }) => `${formatPercent(covered)} of ${run.name}`);
  return (
    <>
      {partial.length > 0 && (
        <Notice>Some strata have no label yet. The rates speak for {partial.join(", ")}.</Notice>
      )}
      {undrawn > 0 && (
        <Notice>
          The sample is too small to reach every stratum, so the rates say nothing of{" "}
          {countOf(undrawn, "trace")}.
        </Notice>
      )}
    </>
  );
}

export function RateCharts({ results, open }: { results: StudyResults; open: Opener }) {
  if (results.rates.length === 0) {
    return (
      <Notice>
        There are no rates, since this study has no random sample of belief questions. Doubtful
        traces are not typical of their runs.
      </Notice>
    );
  }
  return (
    <>
      <Gaps results={results} />
      <div className="grid gap-3.5 lg:grid-cols-2">
        {RatedLabel.options.map((label) => {
          const title = `${LABEL_TITLES[label]} rate`;
          const rows = results.rates.map((run) => rateRow(run, label, open));
          return (
            <ChartCard
              key={label}
              title={title}
              subject={results.name}
              caption={captionOf(results)}
              figures={results.rates.map((run) => csvRow(run, label))}
              draw={(width) => <RatePlot label={title} rows={rows} width={width} />}
            />
          );
        })}
      </div>
    </>
  );
}
