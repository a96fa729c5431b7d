import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { loadOnDevice } from "./device.ts";

const CHROMIUM = "/usr/lib/chromium";
const SWIFTSHADER = `${CHROMIUM}/vk_swiftshader_icd.json`;

it("falls back to the CPU, and gives the reason without local paths", async () => {
  const placed = await loadOnDevice("webgpu", async (device) => {
    if (device === "webgpu") throw new Error("Loading /home/ada/model.onnx failed:\nno adapter");
    return "network";
  });
  const fallback = "WebGPU failed: Loading failed: no adapter.";
  expect(placed).toEqual({ loaded: "network", device: "cpu", fallback });
});

/** In a process of its own, since the Vulkan driver is chosen when a process starts. */
async function generateOn(device: string, driver: string) {
  const script = `
    import { openModel } from "#lib/models/open-model.ts";
    const [model, device] = process.argv.slice(1);
    const opened = await openModel({ model, device }, { endpoint: null, cacheDirectory: "" });
    const { output } = await opened.generate({
      messages: [{ role: "user", content: "Count." }],
      prefill: "1, 2, 3,",
      stopAfter: [],
      sampling: { temperature: 0, topP: 1, maxTokens: 3 },
      seed: 0,
    });
    await opened.close();
    console.log(JSON.stringify({ ...opened.facts, output }));`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["--import=tsx", "--input-type=module", "--eval", script, TEST_MODEL, device],
    { env: { ...process.env, LD_LIBRARY_PATH: CHROMIUM, VK_ICD_FILENAMES: driver } },
  );
  return JSON.parse(stdout);
}

it.skipIf(!hasTestModel)("real weights run on the CPU when WebGPU finds no adapter", async () => {
  const result = await generateOn("webgpu", "/dev/null");
  expect(result).toMatchObject({ device: "cpu", output: " 4," });
  expect(result.fallback).toContain("WebGPU failed");
});

// Only on request: the software adapter needs many minutes for real weights.
it.runIf(process.env.TOMSCOPE_SLOW_TESTS && hasTestModel && existsSync(SWIFTSHADER))(
  "real weights give the CPU's text on WebGPU",
  { timeout: 3_600_000 },
  async () => {
    const result = await generateOn("webgpu", SWIFTSHADER);
    expect(result).toMatchObject({ device: "webgpu", fallback: null, output: " 4," });
  },
);
