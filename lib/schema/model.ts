import { z } from "zod";
import { Trained } from "./training/trained.ts";

export const Device = z.enum(["auto", "cpu", "webgpu"]);
export type Device = z.infer<typeof Device>;

export const Precision = z.enum(["fp32", "fp16", "q8", "q4", "q4f16"]);
export type Precision = z.infer<typeof Precision>;

export const TorchPrecision = z.enum(["fp32", "bf16"]);

/** Which model to ask, and where. */
export const ModelChoice = z.object({
  model: z
    .string()
    .trim()
    .min(1)
    .max(1000)
    .describe("A Hugging Face id or a local folder; with `endpoint`, the name that it serves."),
  endpoint: z.string().optional().describe("The name of a saved OpenAI-compatible endpoint."),
  device: Device.default("auto").describe("WebGPU is tried first unless this is `cpu`."),
  precision: Precision.optional().describe("By default q4, or else what the model has."),
});
export type ModelChoice = z.infer<typeof ModelChoice>;

/** What really ran. Holds no local path and no key. */
export const ModelFacts = z.object({
  backend: z.enum(["onnx", "openai-compatible", "pytorch"]),
  model: z.string(),
  revision: z.string().nullable(),
  precision: z.enum([...Precision.options, "bf16"]).nullable(),
  device: z.enum(["cpu", "webgpu", "wasm"]).nullable(),
  fallback: z.string().nullable().describe("Why the device that was tried first did not run."),
  trained: Trained.optional().describe("Present for a model that tomscope trained."),
});
export type ModelFacts = z.infer<typeof ModelFacts>;

export const Sampling = z.object({
  temperature: z.number().min(0).max(2).default(0).describe("0 takes the likeliest token."),
  topP: z.number().gt(0).max(1).default(1),
  maxTokens: z.number().int().min(1).max(32_768).default(512),
});
export type Sampling = z.infer<typeof Sampling>;

export const Seed = z
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 1);

const EndpointUrl = z.url({ protocol: /^https?$/ }).refine((text) => {
  if (!URL.canParse(text)) return true;
  const url = new URL(text);
  return !url.username && !url.password && !url.search;
}, "Leave keys and passwords out of the address; name an environment variable instead.");

/** An OpenAI-compatible server. Only the name of the variable that holds its key is kept. */
export const Endpoint = z
  .object({
    name: z.string().regex(/^\w[\w.-]{0,59}$/, "Use letters, digits, dots and dashes."),
    url: EndpointUrl.describe("The base address, usually ending in /v1."),
    keyVariable: z
      .string()
      .regex(
        /^[A-Z_][A-Z0-9_]{0,79}$/,
        "Give the name of an environment variable, such as OPENAI_API_KEY, not the key itself.",
      )
      .nullable()
      .default(null),
    timeoutSeconds: z.number().positive().max(3600).default(120),
  })
  .meta({ id: "Endpoint" });
export type Endpoint = z.infer<typeof Endpoint>;

export const ModelSuggestion = z.object({
  model: z.string(),
  endpoint: z.string().nullable(),
  note: z.string().describe("Such as the download size, or that it was used here before."),
});
export type ModelSuggestion = z.infer<typeof ModelSuggestion>;

/** What the forms offer. The first suggestion is the default. */
export const ModelCatalogue = z.object({
  suggestions: z.array(ModelSuggestion),
  endpoints: z.array(Endpoint.extend({ keyIsSet: z.boolean() })),
});
export type ModelCatalogue = z.infer<typeof ModelCatalogue>;
