import { existsSync } from "node:fs";
import { oneLine, rootMessage } from "#lib/models/describe-error.ts";
import type { Device } from "#lib/schema/model.ts";

export type RealDevice = Exclude<Device, "auto">;

export interface Placed<Loaded> {
  loaded: Loaded;
  device: RealDevice;
  fallback: string | null;
}

/** Mesa, NVIDIA and WSL. */
const LINUX_GPU_FILES = ["/dev/dri/renderD128", "/dev/nvidiactl", "/dev/dxg"];

/** Loads on WebGPU if that is wanted and works, and otherwise on the CPU. */
export async function loadOnDevice<Loaded>(
  wanted: Device,
  load: (device: RealDevice) => Promise<Loaded>,
): Promise<Placed<Loaded>> {
  const onCpu = async (fallback: string | null): Promise<Placed<Loaded>> => ({
    loaded: await load("cpu"),
    device: "cpu",
    fallback,
  });
  if (wanted === "cpu") return onCpu(null);
  if (wanted === "auto" && lacksGpu()) return onCpu("This computer has no GPU for WebGPU to use.");
  try {
    return { loaded: await load("webgpu"), device: "webgpu", fallback: null };
  } catch (error) {
    return onCpu(`WebGPU failed: ${oneLine(withoutPaths(rootMessage(error)))}.`);
  }
}

/**
 * ONNX Runtime does not say which adapter it took. On Linux, often a server, any adapter without a
 * GPU's device file behind it is software, which is much slower than the CPU backend.
 */
function lacksGpu(): boolean {
  return process.platform === "linux" && !LINUX_GPU_FILES.some((file) => existsSync(file));
}

/** The reason is stored with the run and shared with it. */
function withoutPaths(message: string): string {
  const words = message.split(/\s+/);
  return words.filter((word) => !/[\\/]/.test(word)).join(" ");
}
