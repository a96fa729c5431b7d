// Makes sure that the tests have their two small real models.
import { cpSync, existsSync } from "node:fs";
import path from "node:path";
import { locateModel } from "#lib/models/onnx/locate-model.ts";
import { DEFAULT_EMBEDDING_MODEL } from "#lib/schema/decrypto.ts";
import { toFailure } from "#lib/schema/errors.ts";
import { EXPORT_RECORD_FILE } from "#lib/schema/training/exported-model.ts";
import { cacheDirectory } from "#lib/server/paths.ts";
import { exportModel } from "#lib/server/python/export-model.ts";

const CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

async function provide(
  name: string,
  files: string[],
  make: (folder: string) => Promise<unknown>,
): Promise<void> {
  const folder = path.join(import.meta.dirname, "..", ".cache", name);
  if (files.every((file) => existsSync(path.join(folder, file)))) return;
  console.error(`Preparing .cache/${name} for the tests. This happens once.`);
  try {
    await make(folder);
  } catch (error) {
    console.error(`That failed. ${toFailure(error).message}`);
    if (process.env.CI) process.exitCode = 1;
    else console.error("The tests that need these weights will be skipped.");
  }
}

await provide("test-model", [EXPORT_RECORD_FILE, "onnx/rows.onnx", "onnx/rows_q4.onnx"], (out) =>
  exportModel({ model: CHAT_MODEL, out, precisions: ["fp32", "q4"] }),
);
await provide("test-embedder", ["onnx/model.onnx"], async (out) => {
  const wanted = { model: DEFAULT_EMBEDDING_MODEL, precision: "fp32" } as const;
  const { folder } = await locateModel(wanted, { cacheDirectory: cacheDirectory() });
  cpSync(folder, out, { recursive: true });
});
