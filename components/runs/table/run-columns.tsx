import type { ReactNode } from "react";
import { RateFigure } from "#components/charts/rate-link.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { LabelValue } from "#lib/schema/label.ts";
import type { Run } from "#lib/schema/run.ts";
import { formatCount } from "#lib/text/wording.ts";
import { tracesOfRun } from "../addresses.ts";
import { BELIEF_QUESTIONS, coverageOf, type Scope, scoresIn } from "../check-rates.ts";
import { AccuracyUnderBoth } from "../contradicted-gold.tsx";
import { accuracyOf } from "../run-rates.ts";
import type { SortKey } from "./run-order.ts";

export interface Column {
  key: SortKey;
  title: string;
  /** Where the title is not enough without the heading above it. */
  fullTitle?: string;
  startsGroup?: boolean;
  cell: (run: Run) => ReactNode;
}

/** The figures on either side of the bar. */
export interface Columns {
  before: Column[];
  after: Column[];
}

function Labelled({ run }: { run: Run }) {
  if (run.labelled === 0) return <span className="text-muted">0</span>;
  return (
    <Link href={tracesOfRun(run.id, { label: LabelValue.options })} className={LINK_CLASS}>
      {formatCount(run.labelled)}
    </Link>
  );
}

const CLOSING: Column[] = [
  {
    key: "words",
    title: "Median words",
    cell: ({ summary: { medianWords } }) => (medianWords === null ? "—" : formatCount(medianWords)),
  },
  { key: "labelled", title: "People's labels", cell: (run) => <Labelled run={run} /> },
];

export const PLAIN_COLUMNS: Columns = {
  before: [
    { key: "traces", title: "Traces", cell: (run) => formatCount(run.summary.traces) },
    { key: "accuracy", title: "Accuracy", cell: (run) => <RateFigure point={accuracyOf(run)} /> },
  ],
  after: CLOSING,
};

export function checkedColumns(hard: Scope): Columns {
  return {
    before: [
      {
        key: "belief",
        title: "Accuracy",
        fullTitle: "Accuracy on beliefs",
        startsGroup: true,
        cell: (run) => <RateFigure point={scoresIn(run, BELIEF_QUESTIONS).accuracy} />,
      },
      {
        key: "genuine",
        title: "Genuine",
        fullTitle: "Genuine on beliefs",
        cell: (run) => <RateFigure point={scoresIn(run, BELIEF_QUESTIONS).genuine} />,
      },
      {
        key: "hard-accuracy",
        title: "Accuracy",
        fullTitle: "Accuracy where it fails",
        startsGroup: true,
        cell: (run) => <AccuracyUnderBoth run={run} scope={hard} />,
      },
      {
        key: "hard-genuine",
        title: "Genuine",
        fullTitle: "Genuine where it fails",
        cell: (run) => <RateFigure point={scoresIn(run, hard).genuine} />,
      },
    ],
    after: [
      { key: "judged", title: "Judged", cell: (run) => <RateFigure point={coverageOf(run)} /> },
      ...CLOSING,
    ],
  };
}
