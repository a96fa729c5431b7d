import { cpSync, utimesSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { pinnedTo } from "#lib/schema/models/chunk.ts";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { test } from "#lib/testing/with-app.ts";
import { HeldModel } from "./held-model.ts";

test.skipIf(!hasTestModel)(
  "a model is kept for a job's chunks, but not once its weights change",
  async ({ app }) => {
    const folder = path.join(app.folder, "model");
    cpSync(TEST_MODEL, folder, { recursive: true, filter: (file) => !file.includes("model.onnx") });
    const models = new HeldModel({ cacheDirectory: "" });
    const wanted = {
      request: { model: folder, device: "cpu" },
      endpoint: null,
      revision: null,
      concurrency: 4,
    };
    const first = await models.use(wanted, true, async ({ model }) => model);
    const isKept = () =>
      models.use(pinnedTo(first.facts, wanted), false, async ({ model }) => model === first);

    expect(await isKept()).toBe(true);
    utimesSync(path.join(folder, "onnx", "model_q4.onnx_data"), 1, 1);
    expect(await isKept()).toBe(false);
    await models.close();
  },
);
