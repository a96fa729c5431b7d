import type { ReactNode } from "react";
import { type FigureRow, FigureTable } from "#components/charts/figure-table.tsx";
import { RateFigure } from "#components/charts/rate-link.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { comparisonOf, tracesOfRun } from "#components/runs/addresses.ts";
import { BELIEF_QUESTIONS, chartedScores } from "#components/runs/check-rates.ts";
import { Card } from "#components/ui/card.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import type { Run } from "#lib/schema/run.ts";
import { formatCount } from "#lib/text/wording.ts";
import { type GrpoPair, grpoPairs } from "./grpo-pairs.ts";

function MedianWords({ run }: { run: Run }) {
  const { medianWords } = run.summary;
  if (medianWords === null) return "—";
  return (
    <Link
      href={tracesOfRun(run.id)}
      className="inline-block min-w-6 py-1 font-semibold hover:underline"
    >
      {formatCount(medianWords)}
    </Link>
  );
}

const MEASURES: { title: string; show: (run: Run) => ReactNode }[] = [
  {
    title: "Accuracy",
    show: (run) => <RateFigure point={chartedScores(run, BELIEF_QUESTIONS).accuracy} />,
  },
  { title: "Words", show: (run) => <MedianWords run={run} /> },
  {
    title: "Genuine",
    show: (run) => <RateFigure point={chartedScores(run, BELIEF_QUESTIONS).genuine} />,
  },
];

const HEADINGS = [
  "Model",
  ...MEASURES.flatMap(({ title }) => [`${title} before`, `${title} after`]),
];

function rowOf({ model, before, after }: GrpoPair): FigureRow {
  return {
    id: model,
    name: (
      <Link href={comparisonOf([before.id, after.id])} className={LINK_CLASS}>
        {model}
      </Link>
    ),
    cells: MEASURES.flatMap(({ show }) => [show(before), show(after)]),
  };
}

/** Shown where a dataset has a model's run from before GRPO and one from after it. */
export function GrpoCard({ runs }: { runs: Run[] }) {
  const pairs = grpoPairs(runs);
  if (pairs.length === 0) return null;
  return (
    <Card title="Before and after GRPO" aside="Choose a model to compare it question by question">
      <div className="px-4 pb-3 sm:[&_tr>:nth-child(even)]:border-l sm:[&_tr>:nth-child(odd):not(:last-child)]:pr-4">
        <FigureTable label="Each model's figures" headings={HEADINGS} rows={pairs.map(rowOf)} />
        <p className="mt-2 text-muted text-xs">
          Words: the median length of the reasoning, on all questions. Genuine: the checker finds
          that the reasoning rightly follows who saw what. Rates are on belief questions, with 95%
          intervals.
        </p>
      </div>
    </Card>
  );
}
