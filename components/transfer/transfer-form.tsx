import { useState } from "react";
import { useDatasets } from "#components/datasets/use-datasets.ts";
import { ChoiceRow } from "#components/models/choice-row.tsx";
import { RunForm } from "#components/models/run-form.tsx";
import { useNavigation } from "#components/providers/navigation.tsx";
import { useRuleSets } from "#components/rules/use-rule-sets.ts";
import { useRuns } from "#components/runs/use-runs.ts";
import { EmptyState, PendingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { groupByDataset } from "#lib/query/run-groups.ts";
import type { Dataset } from "#lib/schema/dataset.ts";
import { ConsumerStrategy } from "#lib/schema/rules/transfer.ts";
import { armsFor, type RuleSource } from "#lib/schema/rules/transfer-arm.ts";
import type { Run } from "#lib/schema/run.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { transferResults } from "./addresses.ts";
import { useRuledTraces } from "./use-ruled-traces.ts";

interface Offer extends RuleSource {
  note: string;
  /** A set goes with any dataset. */
  datasetId: string | null;
}

interface TransferFormProps {
  workbench: Workbench;
  /** The producers to tick at first. */
  initial: string[];
  onClose: () => void;
}

interface ProducerFieldProps {
  offers: Offer[];
  ticked: string[];
  onChange: (ticked: string[]) => void;
}

function ProducerField({ offers, ticked, onChange }: ProducerFieldProps) {
  const toggle = (id: string): void =>
    onChange(ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked, id]);
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-xs">Whose rules the model below is given</legend>
      <div className="max-h-44 divide-y overflow-y-auto rounded-lg border border-line-strong">
        {offers.map(({ id, name, note }) => (
          <ChoiceRow
            key={id}
            type="checkbox"
            title={name}
            note={note}
            checked={ticked.includes(id)}
            onChange={() => toggle(id)}
          />
        ))}
        {offers.length === 0 && (
          <p className="px-2.5 py-1.5 text-muted">
            No run on this dataset has rules. Choose another, or save a set under Rules.
          </p>
        )}
      </div>
    </fieldset>
  );
}

function Fields({
  workbench,
  initial,
  onClose,
  datasets,
  offers,
}: TransferFormProps & { datasets: Dataset[]; offers: Offer[] }) {
  const { navigate } = useNavigation();
  const first = offers.find(({ id }) => initial.includes(id)) ?? offers[0];
  const [datasetId, setDatasetId] = useState(first?.datasetId ?? datasets[0]?.id);
  const [ticked, setTicked] = useState(initial);
  const offered = offers.filter((offer) => (offer.datasetId ?? datasetId) === datasetId);
  const chosen = offered.filter(({ id }) => ticked.includes(id));

  function describe(questions: number): string {
    if (chosen.length === 0) return "Choose whose rules to give.";
    const runs = armsFor(chosen).length;
    return `Makes ${countOf(runs, "run")}, up to ${countOf(runs * questions, "trace")}.`;
  }

  return (
    <RunForm
      workbench={workbench}
      datasets={datasets}
      datasetId={datasetId}
      onDatasetChange={setDatasetId}
      strategies={ConsumerStrategy.options}
      describe={describe}
      action="Start experiment"
      isReady={chosen.length > 0}
      start={(request) =>
        workbench.startTransfer({
          ...request,
          strategy: ConsumerStrategy.parse(request.strategy),
          rulesFrom: chosen.map(({ id }) => id),
        })
      }
      onStarted={({ id }) => navigate(transferResults(id))}
      onCancel={onClose}
    >
      <ProducerField offers={offered} ticked={ticked} onChange={setTicked} />
    </RunForm>
  );
}

/** Newest first, but a run that strayed into a few rules comes after those that were asked for them. */
function runOffers(runs: Run[], ruled: Map<string, number>): Offer[] {
  const ruledIn = ({ id }: Run): number => ruled.get(id) ?? 0;
  const isMostlyRuled = (run: Run): boolean => ruledIn(run) * 2 >= run.summary.traces;
  return groupByDataset(runs)
    .flatMap((group) => group.runs)
    .filter((run) => ruledIn(run) > 0)
    .sort((a, b) => Number(isMostlyRuled(b)) - Number(isMostlyRuled(a)))
    .map((run): Offer => {
      const { id, name, model, dataset, summary } = run;
      const share = `${formatCount(ruledIn(run))} of ${countOf(summary.traces, "trace")}`;
      const note = `Has rules in ${share}. Each question gets those written for it.`;
      return { kind: "run", id, name, model, note, datasetId: dataset.id };
    });
}

export function TransferForm(props: TransferFormProps) {
  const { workbench, initial } = props;
  const datasets = useDatasets(workbench);
  const runs = useRuns();
  const ruled = useRuledTraces();
  const sets = useRuleSets(workbench);
  if (!datasets.data || !runs.data || !ruled.data || !sets.data) {
    return <PendingState what="runs and rule sets" queries={[datasets, runs, ruled, sets]} />;
  }

  const fromRuns = runOffers(
    runs.data.filter(({ id, archived }) => !archived || initial.includes(id)),
    ruled.data,
  );
  const fromSets = sets.data.map(({ id, name, rules }): Offer => {
    const note = `Set of ${countOf(rules.length, "rule")}, given with every question.`;
    return { kind: "set", id, name, model: null, note, datasetId: null };
  });
  const offers = [...fromRuns, ...fromSets];
  const listed = datasets.data.filter(
    ({ id, archived }) => !archived || offers.some(({ datasetId }) => datasetId === id),
  );
  if (offers.length > 0 && listed.length > 0) {
    return <Fields {...props} datasets={listed} offers={offers} />;
  }
  return (
    <EmptyState title="An experiment needs rules and questions">
      Start a run with the strategy “Rules, then answer”, or import one, then come back.
    </EmptyState>
  );
}
