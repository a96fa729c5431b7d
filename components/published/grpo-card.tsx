import type { ReactNode } from "react";
import { RateFigure } from "#components/charts/rate-link.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { comparisonOf, tracesOfRun } from "#components/runs/addresses.ts";
import { BELIEF_QUESTIONS, chartedScores } from "#components/runs/check-rates.ts";
import { Card } from "#components/ui/card.tsx";
import { formatCount } from "#components/ui/format.ts";
import { LINK_CLASS } from "#components/ui/page.tsx";
import type { Run } from "#lib/schema/run.ts";
import { type GrpoPair, grpoPairs } from "./grpo-pairs.ts";

const CELL = "px-4 py-1.5 text-left";

function WithoutReasoning({ run }: { run: Run }) {
  const verdicts = run.summary.checks?.verdicts;
  if (!verdicts) return <span className="text-muted text-xs">not checked</span>;
  const onBeliefs = run.summary.traces - verdicts.control;
  return (
    <Link
      href={tracesOfRun(run.id, { verdict: ["no-reasoning"] })}
      className="group inline-grid whitespace-nowrap tabular-nums leading-4"
    >
      <span className="font-semibold group-hover:underline">
        {formatCount(verdicts["no-reasoning"])}
      </span>{" "}
      <span className="text-[11px] text-muted">of {formatCount(onBeliefs)}</span>
    </Link>
  );
}

const COLUMNS: { title: string; show: (run: Run) => ReactNode }[] = [
  {
    title: "Accuracy",
    show: (run) => <RateFigure point={chartedScores(run, BELIEF_QUESTIONS).accuracy} />,
  },
  { title: "Traces with no reasoning", show: (run) => <WithoutReasoning run={run} /> },
  {
    title: "Genuine",
    show: (run) => <RateFigure point={chartedScores(run, BELIEF_QUESTIONS).genuine} />,
  },
];

function PairRow({ pair: { model, before, after } }: { pair: GrpoPair }) {
  return (
    <tr className="border-t">
      <th scope="row" className={`${CELL} whitespace-nowrap font-medium`}>
        {model}
      </th>
      {COLUMNS.map(({ title, show }) => (
        <td key={title} className={CELL}>
          <div className="grid grid-cols-[5.5rem_auto_1fr] items-center gap-x-3">
            <span>{show(before)}</span>
            <span role="img" aria-label="before, and after GRPO" className="text-muted">
              →
            </span>
            <span>{show(after)}</span>
          </div>
        </td>
      ))}
      <td className={CELL}>
        <Link
          href={comparisonOf([before.id, after.id])}
          aria-label={`Compare ${model} before and after GRPO`}
          className={LINK_CLASS}
        >
          Compare
        </Link>
      </td>
    </tr>
  );
}

/** Shown where a dataset has a model's run from before GRPO and one from after it. */
export function GrpoCard({ runs }: { runs: Run[] }) {
  const pairs = grpoPairs(runs);
  if (pairs.length === 0) return null;
  return (
    <Card title="Before and after GRPO" aside="On belief questions, with 95% intervals">
      <div className="overflow-x-auto">
        <table className="w-full text-[13px]">
          <thead className="text-muted text-xs">
            <tr>
              {["Model", ...COLUMNS.map(({ title }) => title), "Question by question"].map(
                (title) => (
                  <th key={title} scope="col" className={`${CELL} whitespace-nowrap font-medium`}>
                    {title}
                  </th>
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {pairs.map((pair) => (
              <PairRow key={pair.model} pair={pair} />
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
