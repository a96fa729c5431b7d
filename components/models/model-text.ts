import type { ModelFacts } from "#lib/schema/model.ts";

export const DEVICE_TITLES = { cpu: "CPU", webgpu: "WebGPU" };

export function describeDevice({ backend, device }: ModelFacts): string {
  if (backend === "pytorch") return "PyTorch";
  if (device === "wasm") return "WASM";
  return device === null ? "an OpenAI-compatible endpoint" : DEVICE_TITLES[device];
}
