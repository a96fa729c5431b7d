import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type SyntheticEvent, useState } from "react";
import { useDatasets } from "#components/datasets/use-datasets.ts";
import { AdvancedFields } from "#components/models/advanced-fields.tsx";
import { DatasetFields } from "#components/models/dataset-fields.tsx";
import { ModelFields } from "#components/models/model-fields.tsx";
import { DEFAULT_MODEL_FORM, modelRequest } from "#components/models/model-form.ts";
import { StrategyField } from "#components/models/strategy-field.tsx";
import { useModels } from "#components/models/use-models.ts";
import { useNavigation } from "#components/providers/navigation.tsx";
import { useRuns } from "#components/runs/use-runs.ts";
import { Button } from "#components/ui/button.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { EmptyState, ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { Dataset } from "#lib/schema/dataset.ts";
import { ConsumerStrategy } from "#lib/schema/rules/transfer.ts";
import { armsFor, type RuleSource } from "#lib/schema/rules/transfer-arm.ts";
import { countOf } from "#lib/text/wording.ts";
import { transferResults } from "./addresses.ts";
import { mayHaveRules } from "./transfer-link.tsx";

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
      <legend className="mb-1 font-medium text-xs">
        Producers: whose rules the model is given
      </legend>
      <div className="max-h-44 divide-y overflow-y-auto rounded-lg border border-line-strong">
        {offers.map(({ id, name, note }) => (
          <label
            key={id}
            className="flex cursor-pointer gap-2.5 px-2.5 py-1.5 hover:bg-sunken has-checked:bg-accent-soft"
          >
            <input
              type="checkbox"
              checked={ticked.includes(id)}
              onChange={() => toggle(id)}
              className="mt-1 size-3.5 shrink-0 accent-accent"
            />
            <span className="wrap-anywhere">
              <span className="font-medium">{name}</span>{" "}
              <span className="block text-muted text-xs">{note}</span>
            </span>
          </label>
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
  const queryClient = useQueryClient();
  const catalogue = useModels(workbench).data;
  const first = offers.find(({ id }) => initial.includes(id)) ?? offers[0];
  const [datasetId, setDatasetId] = useState(first?.datasetId ?? datasets[0]?.id);
  const [ticked, setTicked] = useState(initial);
  const [form, setForm] = useState({ ...DEFAULT_MODEL_FORM, strategy: "direct" });
  const [limit, setLimit] = useState("");

  const offered = offers.filter((offer) => (offer.datasetId ?? datasetId) === datasetId);
  const chosen = offered.filter(({ id }) => ticked.includes(id));
  const start = useMutation({
    mutationFn: () =>
      workbench.startTransfer({
        ...modelRequest(form, catalogue),
        strategy: ConsumerStrategy.parse(form.strategy),
        dataset: datasetId,
        rulesFrom: chosen.map(({ id }) => id),
        limit: limit === "" ? undefined : Number(limit),
      }),
    onSuccess: async ({ id }) => {
      await queryClient.invalidateQueries();
      navigate(transferResults(id));
    },
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    start.mutate();
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      <DatasetFields
        datasets={datasets}
        datasetId={datasetId}
        onDatasetChange={setDatasetId}
        limit={limit}
        onLimitChange={setLimit}
      />
      <ProducerField offers={offered} ticked={ticked} onChange={setTicked} />
      <ModelFields workbench={workbench} form={form} onChange={setForm} />
      <StrategyField form={form} onChange={setForm} only={ConsumerStrategy.options} />
      <AdvancedFields form={form} onChange={setForm} />
      {start.error && <Problem>{start.error.message}</Problem>}
      <div className="flex items-center justify-end gap-2">
        <p className="mr-auto text-muted">
          {chosen.length === 0
            ? "Choose a producer."
            : `Makes ${countOf(armsFor(chosen).length, "run")}, controls included.`}
        </p>
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" tone="primary" disabled={start.isPending || chosen.length === 0}>
          Start experiment
        </Button>
      </div>
    </form>
  );
}

export function TransferForm(props: TransferFormProps) {
  const { workbench } = props;
  const datasets = useDatasets(workbench);
  const runs = useRuns();
  const sets = useQuery({ queryKey: ["rule-sets"], queryFn: () => workbench.listRuleSets() });
  if (!datasets.data || !runs.data || !sets.data) {
    const failed = [datasets, runs, sets].find(({ isError }) => isError);
    if (failed) return <ErrorState error={failed.error} onRetry={failed.refetch} />;
    return <LoadingState what="runs and rule sets" />;
  }

  const fromRuns = runs.data
    .filter((run) => mayHaveRules(run) && (!run.archived || props.initial.includes(run.id)))
    .toReversed()
    .map(({ id, name, model, dataset, summary }): Offer => {
      const note = `Run of ${countOf(summary.traces, "trace")}. Each question gets the rules written for it.`;
      return { kind: "run", id, name, model, note, datasetId: dataset.id };
    });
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
