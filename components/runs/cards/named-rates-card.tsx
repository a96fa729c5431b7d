import { ChartCard } from "#components/charts/chart-card.tsx";
import { tableRows } from "#components/charts/chart-csv.ts";
import type { Measure, RateTable } from "#components/charts/chart-data.ts";
import { transposed } from "#components/charts/chart-data.ts";
import { RatesChart } from "#components/charts/rates-chart.tsx";
import { tracesOfRun } from "../addresses.ts";
import { labelOf } from "../run-rates.ts";
import type { ScoredRun } from "./use-probe-scores.ts";

const KINDS = {
  questionSets: {
    title: "Whole question sets",
    measure: { hits: "sets all right", absent: "no whole set" },
    caption:
      "A set is all that is asked about one piece of information, and passes only if every answer is right. Sets that a run did not finish are left out. With 95% intervals, clustered by conversation.",
  },
  decrypto: {
    title: "Decrypto",
    measure: { hits: "moves passed", absent: "never came up" },
    caption:
      "Guessing finds 1 code in 24. A test is passed weakly by not giving the answer that only the player was shown, and strongly by giving the other mind's. With 95% intervals, clustered by game.",
  },
} satisfies Record<string, { title: string; measure: Measure; caption: string }>;

interface NamedRatesCardProps {
  kind: keyof typeof KINDS;
  scored: ScoredRun[];
  subject: string;
}

export function NamedRatesCard({ kind, scored, subject }: NamedRatesCardProps) {
  const { title, measure, caption } = KINDS[kind];
  const withRates = scored.filter((scores) => scores[kind].length > 0);
  if (withRates.length === 0) return null;
  const columns = [...new Set(withRates.flatMap((scores) => scores[kind].map((one) => one.title)))];
  const table: RateTable = {
    valueTitle: "Passed",
    axisTitle: title,
    columns,
    series: withRates.map(({ run, [kind]: rates }) => ({
      id: run.id,
      label: labelOf(run),
      look: "plain",
      points: columns.map((column) => {
        const named = rates.find((one) => one.title === column);
        if (!named) return null;
        const href = tracesOfRun(run.id, named.facets);
        return { title: `${run.name}, ${column}`, rate: named.rate, measure, href };
      }),
    })),
  };
  // Whichever are fewer go across, where there is less room for names.
  const hasFewRuns = withRates.length > 1 && withRates.length < columns.length;
  const drawn = hasFewRuns ? transposed(table, "Run") : table;
  return (
    <ChartCard
      title={title}
      subject={subject}
      caption={caption}
      figures={tableRows(table, "run", "measure")}
      draw={(width) => <RatesChart table={drawn} width={width} />}
    />
  );
}
