// Makes sure that the tests have a small real model, by exporting it when it is missing.
import { existsSync } from "node:fs";
import path from "node:path";
import { toFailure } from "#lib/schema/errors.ts";
import { EXPORT_RECORD_FILE } from "#lib/schema/exported-model.ts";
import { exportModel } from "#lib/server/python/export-model.ts";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const FOLDER = path.join(import.meta.dirname, "..", ".cache", "test-model");
const NEEDED_FILES = [EXPORT_RECORD_FILE, "onnx/model.onnx", "onnx/model_q4.onnx"];

if (!NEEDED_FILES.every((file) => existsSync(path.join(FOLDER, file)))) {
  console.error(`Exporting ${MODEL} for the tests. This happens once.`);
  try {
    await exportModel({ model: MODEL, out: FOLDER, precisions: ["fp32", "q4"] });
  } catch (error) {
    console.error(`${MODEL} could not be exported. ${toFailure(error).message}`);
    if (process.env.CI) process.exitCode = 1;
    else console.error("The tests that need real weights will be skipped.");
  }
}
