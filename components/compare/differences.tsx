import { ChartCard } from "#components/charts/chart-card.tsx";
import type { CsvRow } from "#components/charts/chart-csv.ts";
import {
  describeDifference,
  differenceAxis,
  formatChange,
  formatRange,
  formatShares,
} from "#components/charts/difference-text.ts";
import { type FigureRow, FigureTable } from "#components/charts/figure-table.tsx";
import { IntervalPlot, type IntervalRow } from "#components/charts/interval-plot.tsx";
import { type FacetChoice, tracesOfRun } from "#components/runs/addresses.ts";
import { Card } from "#components/ui/card.tsx";
import { Notice } from "#components/ui/notice.tsx";
import type { Pairing } from "#lib/schema/comparison.ts";
import { formatCount } from "#lib/text/wording.ts";
import type { NamedRun } from "./run-names.ts";

const SMALLEST_P = 0.001;

type NamedPairing = Pairing & NamedRun;

interface Score {
  key: "accuracy" | "beliefAccuracy" | "genuine";
  title: string;
  questions: string;
  absent: string;
  facets: FacetChoice;
}

const SCORES: Score[] = [
  {
    key: "accuracy",
    title: "Difference in accuracy",
    questions: "all graded questions that both runs have, plain facts included",
    absent: "none shared",
    facets: {},
  },
  {
    key: "beliefAccuracy",
    title: "Difference on belief questions",
    questions: "the graded belief questions that both runs have",
    absent: "none shared",
    facets: { asks: ["belief"] },
  },
  {
    key: "genuine",
    title: "Difference in genuine share",
    questions: "the belief questions that the checker judged in both runs",
    absent: "not judged",
    facets: { verdict: ["genuine"] },
  },
];

function intervalRow(pair: NamedPairing, { key, title, absent, facets }: Score): IntervalRow {
  const difference = pair[key];
  return {
    ...difference,
    id: pair.id,
    label: pair.name,
    title: `${pair.name}, ${title.toLowerCase()}`,
    description: describeDifference(difference),
    href: tracesOfRun(pair.id, facets),
    valueText: difference.value === null ? "" : formatChange(difference.value),
    intervalText: difference.value === null ? absent : formatRange(difference),
  };
}

function csvRow(base: NamedRun, pair: NamedPairing, { key }: Score): CsvRow {
  const { value, interval, n, stories, ...shares } = pair[key];
  return {
    base: base.name,
    run: pair.name,
    measure: key,
    baseValue: shares.base,
    runValue: shares.other,
    difference: value,
    low95: interval?.low ?? null,
    high95: interval?.high ?? null,
    n,
    stories,
    onlyInBase: pair.onlyInBase,
    onlyInRun: pair.onlyInRun,
  };
}

function formatP(p: number | null): string {
  if (p === null) return "—";
  return p < SMALLEST_P ? `< ${SMALLEST_P}` : p.toFixed(3);
}

function MatchingCard({ pairs }: { pairs: NamedPairing[] }) {
  const hasP = pairs.some(({ mcnemar }) => mcnemar !== null);
  const headings = [
    ...["Run", "Accuracy, base → run", "Genuine, base → run", "Gained", "Lost"],
    ...["In both", "Only in base", "Only in run", "True answers differ"],
    ...(hasP ? ["McNemar's p"] : []),
  ];
  const rows = pairs.map((pair): FigureRow => {
    const { gained, lost, matched, onlyInBase, onlyInRun, goldDiffers } = pair;
    const counts = [gained, lost, matched, onlyInBase, onlyInRun, goldDiffers].map(formatCount);
    const shares = [pair.accuracy, pair.genuine].map(formatShares);
    return { id: pair.id, name: pair.name, cells: [...shares, ...counts, formatP(pair.mcnemar)] };
  });
  return (
    <Card
      title="Question by question"
      aside="Several samples of one question are averaged first. Figures are rounded last."
    >
      <div className="px-4 pb-1">
        <FigureTable label="Matched questions" headings={headings} rows={rows} />
      </div>
    </Card>
  );
}

export function Differences({ runs, pairs }: { runs: NamedRun[]; pairs: Pairing[] }) {
  const [base] = runs;
  if (!base) return null;
  const named = runs.flatMap((run) => {
    const pair = pairs.find((candidate) => candidate.run === run.id);
    return pair ? { ...pair, ...run } : [];
  });
  const axis = differenceAxis(pairs.flatMap((pair) => SCORES.map(({ key }) => pair[key])));

  return (
    <>
      {pairs.some(({ goldDiffers }) => goldDiffers > 0) && (
        <Notice>
          The datasets disagree on the true answer to some questions. Each run is graded by its own,
          so the same answer can be right in one and wrong in another.
        </Notice>
      )}
      <div className="flex flex-wrap gap-3.5 *:grow *:basis-[27rem]">
        {SCORES.map((score) => (
          <ChartCard
            key={score.key}
            title={score.title}
            subject={`Against ${base.name}`}
            caption={`Percentage points above the base, on ${score.questions}. Where the 95% interval, clustered by story, crosses 0, either run may be the better.`}
            figures={named.map((pair) => csvRow(base, pair, score))}
            draw={(width) => (
              <IntervalPlot
                label={score.title}
                rows={named.map((pair) => intervalRow(pair, score))}
                axis={axis}
                width={width}
              />
            )}
          />
        ))}
      </div>
      <MatchingCard pairs={named} />
    </>
  );
}
