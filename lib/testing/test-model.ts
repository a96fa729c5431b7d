import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** SmolLM2-135M-Instruct in ONNX, at fp32 and q4. */
export const TEST_MODEL = fileURLToPath(new URL("../../.cache/test-model", import.meta.url));

/** Tests with real weights skip where this is false. */
export const hasTestModel = existsSync(path.join(TEST_MODEL, "tomscope-export.json"));

if (!hasTestModel && process.env.CI) {
  throw new Error(`CI must test with real weights, but ${TEST_MODEL} holds no exported model.`);
}
