import { type ReactNode, useState } from "react";
import { useDatasets } from "#components/datasets/use-datasets.ts";
import { RunForm } from "#components/models/run-form.tsx";
import { useNavigation } from "#components/providers/navigation.tsx";
import { useOwnersWorkbench } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import { deferred } from "#components/ui/deferred.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import { InputField } from "#components/ui/field.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { EmptyState, PendingState } from "#components/ui/states.tsx";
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
  const [datasetId, setDatasetId] = useState(initial.id);
  const [samples, setSamples] = useState("1");
  return (
    <RunForm
      workbench={workbench}
      datasets={datasets}
      datasetId={datasetId}
      onDatasetChange={setDatasetId}
      moreSampling={
        <InputField
          label="Samples"
          hint="Outputs for each question."
          type="number"
          required
          min={1}
          value={samples}
          onChange={(event) => setSamples(event.target.value)}
        />
      }
      describe={(questions) => `Makes ${countOf(questions * Number(samples), "trace")}.`}
      action="Start run"
      start={(request) => workbench.startRun({ ...request, samples: Number(samples) })}
      onStarted={(run) => {
        onClose();
        navigate(runsOfDataset(run.dataset.id));
      }}
      onCancel={onClose}
    />
  );
}

function NewRunBody({ datasetId, ...props }: NewRunProps) {
  const query = useDatasets(props.workbench);
  if (!query.data) return <PendingState what="datasets" queries={[query]} />;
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
