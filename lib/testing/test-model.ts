import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** SmolLM2-135M-Instruct in ONNX, at fp32 and q4. */
export const TEST_MODEL = fileURLToPath(new URL("../../.cache/test-model", import.meta.url));

/** Tests with real weights skip where this is false. */
export const hasTestModel = existsSync(path.join(TEST_MODEL, "tomscope-export.json"));

/** all-MiniLM-L6-v2 in ONNX. */
export const TEST_EMBEDDER = path.join(TEST_MODEL, "..", "test-embedder");
export const hasTestEmbedder = existsSync(path.join(TEST_EMBEDDER, "onnx", "model.onnx"));

if (process.env.CI && !(hasTestModel && hasTestEmbedder)) {
  throw new Error("CI must test with real weights. Run scripts/test-model.ts first.");
}
