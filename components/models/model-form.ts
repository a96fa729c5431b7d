import { z } from "zod";
import {
  Device,
  type ModelCatalogue,
  type ModelChoice,
  Precision,
  Sampling,
} from "#lib/schema/model.ts";

const Target = z.object({ model: z.string(), endpoint: z.string().nullable() });
export type Target = z.infer<typeof Target>;

/** Numbers are kept as typed, since "0." is on the way to "0.7". */
export const ModelForm = z.object({
  target: Target.nullable().describe("`null` until the user chooses: the first suggestion."),
  inBrowser: z.boolean().default(false),
  strategy: z.string(),
  temperature: z.string(),
  topP: z.string(),
  maxTokens: z.string(),
  seed: z.string(),
  device: Device,
  precision: Precision.nullable(),
});
export type ModelForm = z.infer<typeof ModelForm>;

export interface ModelFormProps {
  form: ModelForm;
  onChange: (form: ModelForm) => void;
}

const sampling = Sampling.parse({});

export const DEFAULT_MODEL_FORM: ModelForm = {
  target: null,
  inBrowser: false,
  strategy: "rules",
  temperature: String(sampling.temperature),
  topP: String(sampling.topP),
  maxTokens: String(sampling.maxTokens),
  seed: "0",
  device: "auto",
  precision: null,
};

export function targetOf(form: ModelForm, catalogue: ModelCatalogue | undefined): Target {
  return form.target ?? catalogue?.suggestions[0] ?? { model: "", endpoint: null };
}

export type ModelRequest = ModelChoice & Sampling & { strategy: string; seed: number };

export function modelRequest(form: ModelForm, catalogue: ModelCatalogue | undefined): ModelRequest {
  const { model, endpoint } = targetOf(form, catalogue);
  return {
    model,
    endpoint: endpoint ?? undefined,
    strategy: form.strategy,
    temperature: Number(form.temperature),
    topP: Number(form.topP),
    maxTokens: Number(form.maxTokens),
    seed: Number(form.seed),
    device: form.device,
    precision: form.precision ?? undefined,
  };
}
