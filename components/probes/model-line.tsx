import { type SyntheticEvent, useState } from "react";
import { AdvancedFields } from "#components/models/advanced-fields.tsx";
import { ModelFields } from "#components/models/model-fields.tsx";
import { DEFAULT_MODEL_FORM, modelRequest } from "#components/models/model-form.ts";
import { StrategyField } from "#components/models/strategy-field.tsx";
import { useModels } from "#components/models/use-models.ts";
import { useOwnersWorkbench, useViewerQuery } from "#components/providers/owner.ts";
import { Button } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { ProbeModel } from "#lib/schema/probes/probe.ts";
import type { RunHeading } from "#lib/schema/run.ts";
import { STRATEGIES } from "#lib/strategies/registry.ts";
import type { ProbeModelState } from "./use-probe-model.ts";

interface StandInDialogProps {
  workbench: Workbench;
  run: RunHeading;
  onChoose: (model: ProbeModel) => void;
  onClose: () => void;
}

function StandInDialog({ workbench, run, onChoose, onClose }: StandInDialogProps) {
  const catalogue = useModels(workbench).data;
  const strategy = STRATEGIES.find(({ name }) => name === run.strategy)?.name ?? "think";
  const [form, setForm] = useState({ ...DEFAULT_MODEL_FORM, strategy });
  const modelProps = { form, onChange: setForm };

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    // The dialog for endpoints holds a form of its own.
    if (event.target !== event.currentTarget) return;
    onChoose(modelRequest(form, catalogue));
    onClose();
  }

  return (
    <Dialog
      title="Name a stand-in"
      description={`It is asked in place of ${run.model ?? "this run's model"}. Its results are marked as a stand-in's, since weights or prompt may differ.`}
      onClose={onClose}
    >
      <form onSubmit={submit} className="flex flex-col gap-4">
        <ModelFields workbench={workbench} {...modelProps} />
        <StrategyField {...modelProps} />
        <AdvancedFields {...modelProps} />
        <Button type="submit" tone="primary" className="self-end">
          Use this model
        </Button>
      </form>
    </Dialog>
  );
}

function describeModel({ model, precision, strategy, temperature }: ProbeModel): string {
  const name = model.split(/[\\/]/).at(-1);
  const sampling = temperature === 0 ? "greedy" : `temperature ${temperature}`;
  return [name, precision, strategy, sampling].filter(Boolean).join(" · ");
}

/** Which model a probe will ask, or why there is none. */
export function ModelLine({ run, state }: { run: RunHeading; state: ProbeModelState }) {
  const workbench = useOwnersWorkbench();
  const viewer = useViewerQuery();
  const [isNaming, setNaming] = useState(false);
  const { prober, reason, setStandIn } = state;
  if (viewer.isLoading) return null;
  if (!workbench) return <p className="text-muted">Models cannot be run from this view.</p>;

  return (
    <div className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-1">
      <p className="wrap-anywhere min-w-0 text-muted">
        {prober && (prober.standIn ? "Asks a stand-in: " : "Asks the run's own model: ")}
        {prober ? <span className="text-ink">{describeModel(prober.model)}</span> : reason}
      </p>
      {(reason || prober?.standIn) && (
        <Button onClick={() => setNaming(true)}>{prober ? "Change…" : "Name a stand-in…"}</Button>
      )}
      {isNaming && (
        <StandInDialog
          workbench={workbench}
          run={run}
          onChoose={setStandIn}
          onClose={() => setNaming(false)}
        />
      )}
    </div>
  );
}
