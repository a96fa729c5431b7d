import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { useDatasets } from "#components/datasets/use-datasets.ts";
import { AdvancedFields } from "#components/models/advanced-fields.tsx";
import { DatasetFields } from "#components/models/dataset-fields.tsx";
import { ModelFields } from "#components/models/model-fields.tsx";
import { DEFAULT_MODEL_FORM, modelRequest } from "#components/models/model-form.ts";
import { StrategyField } from "#components/models/strategy-field.tsx";
import { useModels } from "#components/models/use-models.ts";
import { useNavigation } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import { deferred } from "#components/ui/deferred.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { InputField } from "#components/ui/field.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { EmptyState, ErrorState, LoadingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { Dataset } from "#lib/schema/dataset.ts";
import { countOf } from "#lib/text/wording.ts";
import { runsOfDataset } from "./addresses.ts";

const MatchDialog = deferred(
  async () => (await import("#components/decrypto/match-dialog.tsx")).MatchDialog,
);

interface NewRunProps {
  workbench: Workbench;
  datasetId: string | undefined;
  onClose: () => void;
}

interface FormProps extends Omit<NewRunProps, "datasetId"> {
  datasets: Dataset[];
  initial: Dataset;
}

function NewRunForm({ workbench, datasets, initial, onClose }: FormProps) {
  const { navigate } = useNavigation();
  const queryClient = useQueryClient();
  const catalogue = useModels(workbench).data;
  const [datasetId, setDatasetId] = useState(initial.id);
  const [form, setForm] = useState(DEFAULT_MODEL_FORM);
  const [limit, setLimit] = useState("");
  const [samples, setSamples] = useState("1");

  const { items } = datasets.find((dataset) => dataset.id === datasetId) ?? initial;
  const traces = Math.min(Number(limit) || items, items) * Number(samples);

  const start = useMutation({
    mutationFn: () =>
      workbench.startRun({
        ...modelRequest(form, catalogue),
        dataset: datasetId,
        limit: limit === "" ? undefined : Number(limit),
        samples: Number(samples),
      }),
    onSuccess: async (run) => {
      await queryClient.invalidateQueries();
      onClose();
      navigate(runsOfDataset(run.dataset.id));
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
      <ModelFields workbench={workbench} form={form} onChange={setForm} />
      <StrategyField form={form} onChange={setForm} />
      <AdvancedFields form={form} onChange={setForm}>
        <InputField
          label="Samples"
          hint="Outputs for each question."
          type="number"
          required
          min={1}
          value={samples}
          onChange={(event) => setSamples(event.target.value)}
        />
      </AdvancedFields>
      {start.error && <Problem>{start.error.message}</Problem>}
      <div className="flex items-center justify-end gap-2">
        <p className="mr-auto text-muted">Makes {countOf(traces, "trace")}.</p>
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" tone="primary" disabled={start.isPending}>
          Start run
        </Button>
      </div>
    </form>
  );
}

function NewRunBody({ datasetId, ...props }: NewRunProps) {
  const query = useDatasets(props.workbench);
  if (!query.data) {
    if (query.isError) return <ErrorState error={query.error} onRetry={query.refetch} />;
    return <LoadingState what="datasets" />;
  }
  const datasets = query.data.filter(({ id, archived }) => !archived || id === datasetId);
  const initial = datasets.find((dataset) => dataset.id === datasetId) ?? datasets[0];
  if (initial) return <NewRunForm {...props} datasets={datasets} initial={initial} />;
  return (
    <EmptyState title="A run needs a dataset">
      Drop a file with story and question columns on this page, then come back.
    </EmptyState>
  );
}

/** Shown to the owner only. */
export function NewRunButton({ datasetId, children }: { datasetId?: string; children: ReactNode }) {
  const workbench = useOwnersWorkbench();
  const [open, setOpen] = useState<"run" | "match" | null>(null);
  const close = () => setOpen(null);
  if (!workbench) return null;
  return (
    <>
      <Button tone="primary" onClick={() => setOpen("run")}>
        {children}
      </Button>
      {open === "match" && <MatchDialog workbench={workbench} onClose={close} />}
      {open === "run" && (
        <Dialog
          title="New run"
          description="A model answers a dataset's questions. You can stop and resume at any time."
          onClose={close}
        >
          <NewRunBody workbench={workbench} datasetId={datasetId} onClose={close} />
          <p className="mt-4 border-t pt-3 text-muted text-xs">
            Or have models{" "}
            <button type="button" className={LINK_CLASS} onClick={() => setOpen("match")}>
              play Decrypto
            </button>
            , a code game with tests of theory of mind.
          </p>
        </Dialog>
      )}
    </>
  );
}
