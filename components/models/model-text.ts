import type { ModelFacts } from "#lib/schema/model.ts";

export const DEVICE_TITLES = { cpu: "CPU", webgpu: "WebGPU" };

export function describeDevice({ device }: ModelFacts): string {
  return device === null ? "an OpenAI-compatible endpoint" : DEVICE_TITLES[device];
}
