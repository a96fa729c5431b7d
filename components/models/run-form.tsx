import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";
import { Problem } from "#components/ui/problem.tsx";
import type { Workbench } from "#lib/client/source.ts";
import type { Dataset } from "#lib/schema/dataset.ts";
import { countOf } from "#lib/text/wording.ts";
import { AdvancedFields } from "./advanced-fields.tsx";
import { ModelFields } from "./model-fields.tsx";
import { DEFAULT_MODEL_FORM, type ModelRequest, modelRequest } from "./model-form.ts";
import { StrategyField } from "./strategy-field.tsx";
import { useModels } from "./use-models.ts";

interface RunFormProps<Started> {
  workbench: Workbench;
  datasets: Dataset[];
  datasetId: string | undefined;
  onDatasetChange: (id: string) => void;
  /** The names to offer, where not all apply. The first is chosen. */
  strategies?: readonly string[];
  /** Fields that go between the dataset and the model. */
  children?: ReactNode;
  moreSampling?: ReactNode;
  /** Says how much work so many questions make. */
  describe: (questions: number) => string;
  action: string;
  isReady?: boolean;
  start: (request: ModelRequest & { dataset: string; limit?: number }) => Promise<Started>;
  onStarted: (started: Started) => void;
  onCancel: () => void;
}

/** Has a model answer a dataset's questions, in a run or in an experiment. */
export function RunForm<Started>(props: RunFormProps<Started>) {
  const { workbench, datasets, datasetId = "", strategies, isReady = true } = props;
  const queryClient = useQueryClient();
  const catalogue = useModels(workbench).data;
  const strategy = strategies?.[0] ?? DEFAULT_MODEL_FORM.strategy;
  const [form, setForm] = useState({ ...DEFAULT_MODEL_FORM, strategy });
  const [typedLimit, setTypedLimit] = useState("");
  const limit = typedLimit === "" ? undefined : Number(typedLimit);
  const items = datasets.find(({ id }) => id === datasetId)?.items ?? 0;

  const start = useMutation({
    mutationFn: () => props.start({ ...modelRequest(form, catalogue), dataset: datasetId, limit }),
    onSuccess: async (started) => {
      await queryClient.invalidateQueries();
      props.onStarted(started);
    },
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    start.mutate();
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      <div className="grid grid-cols-[1fr_8rem] gap-3">
        <SelectField
          label="Dataset"
          value={datasetId}
          onChange={(event) => props.onDatasetChange(event.target.value)}
        >
          {datasets.map((dataset) => (
            <option key={dataset.id} value={dataset.id}>
              {dataset.name} ({countOf(dataset.items, "question")})
            </option>
          ))}
        </SelectField>
        <InputField
          label="Limit"
          type="number"
          min={1}
          placeholder="All questions"
          value={typedLimit}
          onChange={(event) => setTypedLimit(event.target.value)}
        />
      </div>
      {props.children}
      <ModelFields workbench={workbench} form={form} onChange={setForm} />
      <StrategyField form={form} onChange={setForm} only={strategies} />
      <AdvancedFields form={form} onChange={setForm}>
        {props.moreSampling}
      </AdvancedFields>
      {start.error && <Problem>{start.error.message}</Problem>}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="mr-auto text-muted max-sm:w-full">
          {props.describe(Math.min(limit || items, items))}
        </p>
        <Button onClick={props.onCancel}>Cancel</Button>
        <Button type="submit" tone="primary" disabled={start.isPending || !isReady}>
          {props.action}
        </Button>
      </div>
    </form>
  );
}
