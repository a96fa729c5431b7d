import type { z } from "zod";
import type { Dataset } from "#lib/schema/dataset.ts";
import type { Run } from "#lib/schema/run.ts";
import type { RewardPreset, TrainedStrategy } from "#lib/schema/training/reward.ts";
import type { Method, StartTraining, Training } from "#lib/schema/training/training.ts";
import { type Tuning, tuningRequest } from "./tuning-fields.tsx";

/** Two cores can train it. */
const FIRST_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

export interface Offers {
  datasets: Dataset[];
  runs: Run[];
  warmStarts: Training[];
}

/** The form as it is typed. An empty text leaves the choice to the server. */
export interface Draft
  extends Record<"warmStart" | "model" | "dataset" | "validation" | "learnFrom", string>,
    Record<"name" | "steps" | "processes", string> {
  method: Method;
  strategy: TrainedStrategy;
  preset: RewardPreset;
  where: "here" | "elsewhere";
  hardware: "auto" | "cpu" | "vllm";
  tuning: Tuning;
}

/** The largest of tomscope's own: the newest may be a few twins, or a match. */
function firstDataset(datasets: Dataset[]): Dataset | undefined {
  const own = datasets.filter(({ credit }) => credit === "tomscope");
  const largest = own.toSorted((a, b) => a.items - b.items).at(-1);
  return largest ?? datasets.findLast(({ training }) => training !== "forbidden");
}

export function firstDraft({ datasets }: Offers): Draft {
  const dataset = firstDataset(datasets);
  return {
    warmStart: "",
    model: FIRST_MODEL,
    method: "sft",
    strategy: "rules",
    dataset: dataset?.id ?? "",
    validation: "",
    learnFrom: "",
    preset: "process",
    steps: "100",
    name: "",
    where: "here",
    hardware: "auto",
    processes: "1",
    tuning: {},
  };
}

/** What usually follows a warm start is GRPO, with its strategy and on its stories. */
export function withWarmStart(draft: Draft, id: string, { warmStarts }: Offers): Draft {
  const settings = warmStarts.find((training) => training.id === id)?.settings;
  if (!settings) return { ...draft, warmStart: "" };
  const { model, strategy, dataset, validation = "" } = settings;
  return { ...draft, warmStart: id, method: "grpo", model, strategy, dataset, validation };
}

export function toRequest(draft: Draft, { runs }: Offers): z.input<typeof StartTraining> {
  const { method, strategy, dataset, validation, hardware } = draft;
  const teacher = runs.find((run) => run.id === draft.learnFrom && run.dataset.id === dataset);
  return {
    ...tuningRequest(draft.tuning, method),
    ...(method === "sft" ? { learnFrom: teacher?.id } : { preset: draft.preset }),
    model: draft.warmStart || draft.model,
    method,
    strategy,
    dataset,
    validation: ["", dataset].includes(validation) ? undefined : validation,
    name: draft.name.trim() || undefined,
    steps: Number(draft.steps),
    elsewhere: draft.where === "elsewhere",
    machine: {
      processes: Number(draft.processes),
      cpu: hardware === "cpu",
      vllm: hardware === "vllm",
    },
  };
}
