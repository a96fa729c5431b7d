import { ChartCard } from "#components/charts/chart-card.tsx";
import { rateCells } from "#components/charts/chart-csv.ts";
import { ACCURACY, type RateRow } from "#components/charts/chart-data.ts";
import { RatePlot } from "#components/charts/interval-plot.tsx";
import { Link, useParam } from "#components/providers/navigation.tsx";
import { comparisonOf, tracesOfRun } from "#components/runs/addresses.ts";
import { Card } from "#components/ui/card.tsx";
import { SelectField } from "#components/ui/field.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { EmptyState, PendingState } from "#components/ui/states.tsx";
import { MAX_COMPARED_RUNS } from "#lib/schema/comparison.ts";
import { SCOPES, Scope, type Transfer, type TransferResults } from "#lib/schema/rules/transfer.ts";
import { armTitle } from "#lib/schema/rules/transfer-arm.ts";
import { countOf } from "#lib/text/wording.ts";
import { conclusionOf } from "./conclusion.ts";
import { GainCharts, producerLabel } from "./gain-charts.tsx";
import { LeaksCard } from "./leaks-card.tsx";
import { useTransferResults } from "./use-transfers.ts";

const DEFAULT_SCOPE: Scope = "ruled";

function useScope(): [Scope, (scope: string) => void] {
  const [scope, setScope] = useParam("items");
  return [Scope.catch(DEFAULT_SCOPE).parse(scope), setScope];
}

export function ScopeField() {
  const [scope, setScope] = useScope();
  return (
    <SelectField
      label="Items counted"
      value={scope}
      onChange={(event) => setScope(event.target.value)}
    >
      {Scope.options.map((option) => (
        <option key={option} value={option}>
          {SCOPES[option].title}
        </option>
      ))}
    </SelectField>
  );
}

function ArmsCard({ results: { name, dataset, arms } }: { results: TransferResults }) {
  const title = "Accuracy of each run";
  const rows = arms.map((arm): RateRow => {
    const label = `With ${armTitle(arm)}`;
    const href = tracesOfRun(arm.run);
    return { id: arm.run, label, title: label, rate: arm.accuracy, measure: ACCURACY, href };
  });
  const all = arms.length <= MAX_COMPARED_RUNS;
  const compared = arms.filter(({ kind }) => all || kind === "none" || kind === "rules");
  const comparison = comparisonOf(compared.slice(0, MAX_COMPARED_RUNS).map(({ run }) => run));
  return (
    <ChartCard
      title={title}
      subject={`${name} on ${dataset.name}`}
      caption="On all the experiment's questions. A trace's Prompt tab shows the rules that it was given."
      controls={
        <Link href={comparison} className={LINK_CLASS}>
          Compare by question
        </Link>
      }
      figures={rows.map(({ label, rate }) => ({ run: label, ...rateCells(rate) }))}
      draw={(width) => <RatePlot label={title} rows={rows} width={width} />}
    />
  );
}

function Conclusions({ results, scope }: { results: TransferResults; scope: Scope }) {
  return (
    <Card title="Do the rules help?" aside={`Given to ${results.name}. With 95% intervals.`}>
      <ul className="divide-y px-4 pb-1">
        {results.producers.map((producer) => {
          const { headline, evidence } = conclusionOf(producer, scope);
          return (
            <li
              key={producer.run}
              className="wrap-anywhere grid gap-x-6 py-2 first:pt-0 lg:grid-cols-[22rem_1fr]"
            >
              <span className="max-lg:text-muted">{producerLabel(producer)}</span>{" "}
              <p>
                <strong className="font-semibold">{headline}.</strong> {evidence}
              </p>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

export function TransferView({ transfer }: { transfer: Pick<Transfer, "id" | "job"> }) {
  const query = useTransferResults(transfer);
  const [scope] = useScope();
  const results = query.data;
  if (!results) return <PendingState what="gains" queries={[query]} />;
  if (transfer.job && results.arms.every(({ accuracy }) => accuracy.n === 0)) {
    return (
      <EmptyState title="No answers yet">The gains appear here as the model answers.</EmptyState>
    );
  }
  const gaps = results.producers
    .filter(({ withoutRules }) => withoutRules > 0)
    .map(
      ({ source, withoutRules }) =>
        `${source.name} wrote no rules for ${countOf(withoutRules, "question")}.`,
    );
  return (
    <>
      {gaps.length > 0 && (
        <Notice>
          {gaps.join(" ")} Those were asked without rules, and are{" "}
          {scope === "all" ? "counted in" : "left out of"} the gains below.
        </Notice>
      )}
      {!transfer.job && <Conclusions results={results} scope={scope} />}
      <GainCharts results={results} scope={scope} />
      <LeaksCard producers={results.producers} />
      <ArmsCard results={results} />
    </>
  );
}
