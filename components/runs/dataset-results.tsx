import { IntervalPlot } from "#components/charts/interval-plot.tsx";
import { describeEvidence, formatPercent } from "#components/charts/rate-text.ts";
import { useParam } from "#components/providers/navigation.tsx";
import { Card } from "#components/ui/card.tsx";
import type { Rate } from "#lib/schema/rate.ts";
import type { Run } from "#lib/schema/run.ts";
import { RunDetails } from "./run-details.tsx";
import { formatOrder, parseOrder, sortRuns } from "./run-order.ts";
import { accuracyOf } from "./run-rates.ts";
import { RunsTable } from "./runs-table.tsx";
import { SliceCard } from "./slice-card.tsx";

const TERMS = {
  Trace: "One output of a model for one question. A run holds a model's traces on a dataset.",
  Accuracy: "Right answers among the n traces that have a true answer. Giving no answer lowers it.",
  "95% interval":
    "The range after each figure: where accuracy on more stories like these probably lies. Questions on one story count as a cluster.",
  Slice: "The questions that share a value in one of the dataset's columns.",
};

function Terms() {
  return (
    <dl className="grid gap-x-8 gap-y-2 px-4 pt-1 pb-3 text-muted text-xs sm:grid-cols-2 xl:grid-cols-4">
      {Object.entries(TERMS).map(([term, meaning]) => (
        <div key={term}>
          <dt className="font-semibold">{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

/** With nothing to compare it with, a lone run's figure is given in full. */
function Headline({ rate }: { rate: Rate }) {
  if (rate.value === null) return null;
  return (
    <div className="flex grow-3 flex-col justify-center gap-2 px-4 py-3">
      <p className="font-semibold font-serif text-6xl">{formatPercent(rate.value)}</p>
      <p className="text-balance text-muted">{describeEvidence(rate)}</p>
    </div>
  );
}

function Charts({ runs }: { runs: Run[] }) {
  const [first] = runs;
  if (!first) return null;
  return (
    <div className="grid gap-3.5 lg:auto-cols-fr lg:grid-flow-col">
      <Card title="Accuracy by run" aside="95% intervals. Choose a mark to read its traces.">
        {runs.length === 1 && <Headline rate={first.summary.accuracy} />}
        <IntervalPlot rows={runs.map(accuracyOf)} />
      </Card>
      <SliceCard runs={runs} />
    </div>
  );
}

/** The charts and the table for the runs of one dataset, all in the table's order. */
export function DatasetResults({ runs }: { runs: Run[] }) {
  const [sort, setSort] = useParam("sort");
  const [detailsId, setDetailsId] = useParam("details");
  const order = parseOrder(sort);
  const sorted = sortRuns(runs, order);
  const detailed = runs.find((run) => run.id === detailsId);

  return (
    <>
      <Charts runs={sorted.filter((run) => run.summary.accuracy.value !== null)} />
      <RunsTable
        runs={sorted}
        order={order}
        onSort={(next) => setSort(formatOrder(next))}
        onDetails={setDetailsId}
      />
      <Terms />
      {detailed && <RunDetails run={detailed} onClose={() => setDetailsId(null)} />}
    </>
  );
}
