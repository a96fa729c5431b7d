import { useMutation, useQuery } from "@tanstack/react-query";
import { type ChangeEvent, type SyntheticEvent, useState } from "react";
import { useDatasets } from "#components/datasets/use-datasets.ts";
import { unfold } from "#components/models/advanced-fields.tsx";
import { Link, useNavigation } from "#components/providers/navigation.tsx";
import { useRuns } from "#components/runs/use-runs.ts";
import { Button, buttonClass } from "#components/ui/button.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";
import { Problem } from "#components/ui/problem.tsx";
import { EmptyState, PendingState } from "#components/ui/states.tsx";
import type { Workbench } from "#lib/client/source.ts";
import { TrainedStrategy } from "#lib/schema/training/reward.ts";
import { findStrategy } from "#lib/strategies/registry.ts";
import { trainingPage } from "./addresses.ts";
import { type Draft, firstDraft, type Offers, toRequest, withWarmStart } from "./training-draft.ts";
import { TuningFields } from "./tuning-fields.tsx";

interface TrainingFormProps {
  workbench: Workbench;
  onClose: () => void;
}

const REWARD_HINTS = {
  process:
    "Adds true claims, rules that hold, and brevity. The checker then stops being an independent measure.",
  outcome: "Format and answer, as in the literature. The reasoning is free to collapse.",
};

function options(list: { id: string; name: string }[]) {
  return list.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
}

function Fields({ workbench, onClose, offers }: TrainingFormProps & { offers: Offers }) {
  const { navigate } = useNavigation();
  const [draft, setDraft] = useState(() => firstDraft(offers));
  const start = useMutation({
    mutationFn: () => workbench.startTraining(toRequest(draft, offers)),
    onSuccess: ({ id }) => navigate(trainingPage(id)),
  });
  const { datasets, runs, warmStarts } = offers;
  const teachers = runs.filter((run) => run.dataset.id === draft.dataset && run.summary.traces > 0);

  const bound = (name: Exclude<keyof Draft, "tuning">) => ({
    value: draft[name],
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      setDraft({ ...draft, [name]: event.target.value }),
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    start.mutate();
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2">
        <SelectField
          label="Start from"
          value={draft.warmStart}
          onChange={(event) => setDraft(withWarmStart(draft, event.target.value, offers))}
        >
          <option value="">A pretrained model</option>
          {options(warmStarts)}
        </SelectField>
        <InputField
          label="Model"
          hint="Any causal model's Hugging Face id, or a folder."
          required
          spellCheck={false}
          autoCapitalize="off"
          disabled={draft.warmStart !== ""}
          {...bound("model")}
        />
        <SelectField label="Method" {...bound("method")}>
          <option value="sft">SFT: imitate examples</option>
          <option value="grpo">GRPO: learn from rewards</option>
        </SelectField>
        <SelectField label="Strategy" {...bound("strategy")}>
          {options(TrainedStrategy.options.map((id) => ({ id, name: findStrategy(id).title })))}
        </SelectField>
        <SelectField label="Dataset" hint="Its train split, if it has one." {...bound("dataset")}>
          {datasets.map(({ id, name, training }) => (
            <option key={id} value={id} disabled={training === "forbidden"}>
              {training === "forbidden" ? `${name} (its authors forbid training)` : name}
            </option>
          ))}
        </SelectField>
        <SelectField
          label="Validate on"
          hint="It may share no story with training."
          {...bound("validation")}
        >
          <option value="">Its validation split, or a tenth of it</option>
          {options(datasets.filter(({ id }) => id !== draft.dataset))}
        </SelectField>
        {draft.method === "sft" ? (
          <SelectField
            label="Learn from"
            hint="Of a run, only its right answers are used."
            {...bound("learnFrom")}
          >
            <option value="">
              {draft.strategy === "direct" ? "Gold answers" : "The simulator's reference traces"}
            </option>
            {options(teachers)}
          </SelectField>
        ) : (
          <SelectField label="Reward" hint={REWARD_HINTS[draft.preset]} {...bound("preset")}>
            <option value="process">Process</option>
            <option value="outcome">Outcome</option>
          </SelectField>
        )}
        <InputField label="Steps" type="number" min={1} required {...bound("steps")} />
        <SelectField label="Runs on" {...bound("where")}>
          <option value="here">This server</option>
          <option value="elsewhere">Another machine</option>
        </SelectField>
        <InputField
          label="Name"
          placeholder="Model, method and strategy"
          maxLength={200}
          {...bound("name")}
        />
      </div>
      <details onInvalidCapture={unfold}>
        <summary className="w-fit py-1 text-muted hover:text-ink">Tuning and hardware</summary>
        <div className="mt-2 grid grid-cols-2 gap-3 sm:grid-cols-4">
          <TuningFields
            method={draft.method}
            tuning={draft.tuning}
            onChange={(tuning) => setDraft({ ...draft, tuning })}
          />
          {draft.where === "here" && (
            <>
              <SelectField label="Hardware" {...bound("hardware")}>
                <option value="auto">GPU if there is one</option>
                <option value="vllm">GPU, with vLLM</option>
                <option value="cpu">CPU</option>
              </SelectField>
              <InputField
                label="Processes"
                hint="One for each GPU."
                type="number"
                min={1}
                required
                {...bound("processes")}
              />
            </>
          )}
        </div>
      </details>
      {start.error && <Problem>{start.error.message}</Problem>}
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" tone="primary" disabled={start.isPending}>
          Start training
        </Button>
      </div>
    </form>
  );
}

export function TrainingForm(props: TrainingFormProps) {
  const { workbench } = props;
  const datasets = useDatasets(workbench);
  const runs = useRuns();
  const trainings = useQuery({ queryKey: ["trainings"], queryFn: () => workbench.listTrainings() });
  if (!datasets.data || !runs.data || !trainings.data) {
    return <PendingState what="datasets" queries={[datasets, runs, trainings]} />;
  }
  const offers = {
    datasets: datasets.data.filter(({ archived }) => !archived),
    runs: runs.data.filter(({ archived }) => !archived),
    warmStarts: trainings.data.filter(({ isFinished, archived }) => isFinished && !archived),
  };
  if (offers.datasets.some(({ training }) => training !== "forbidden")) {
    return <Fields {...props} offers={offers} />;
  }
  return (
    <EmptyState title="Training needs stories">
      Generate some. Short, classic ones suit a small model.
      <Link href="/datasets" className={buttonClass("primary")}>
        Go to Datasets
      </Link>
    </EmptyState>
  );
}
