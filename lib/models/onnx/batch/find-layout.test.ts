import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import path from "node:path";
import { AutoModelForCausalLM } from "@huggingface/transformers";
import { expect } from "vitest";
import { trainerPython } from "#lib/server/python/run-module.ts";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { test } from "#lib/testing/with-app.ts";
import { findLayout } from "./find-layout.ts";

/** From the test model's graphs, the two kinds that other exporters write. */
const WRITE_GRAPHS = `
import sys, onnx_ir as ir
folder = sys.argv[1]

packed = ir.load(f"{folder}/model_q4.onnx")
(count,) = (node for node in packed.graph if node.op_type == "ReduceSum")
count.replace_input_with(0, packed.graph.inputs[1])
for node in packed.graph:
    if node.op_type == "GroupQueryAttention":
        node.replace_input_with(10, None)
ir.save(packed, f"{folder}/packed_q4.onnx")

appended = ir.load(f"{folder}/rows_q4.onnx")
graph = appended.graph
tape = ir.tape.Tape(graph)
inputs = {value.name: value for value in graph.inputs}
for place, new in list(enumerate(graph.outputs))[1:]:
    whole = tape.op("Concat", [inputs[new.name.replace("present", "past_key_values")], new], {"axis": 2})
    whole.name, whole.type, new.name = new.name, new.type, f"new_{new.name}"
    graph.outputs[place] = whole
ir.save(appended, f"{folder}/appended_q4.onnx")
`;

test.skipIf(!hasTestModel)(
  "a graph is batched only in the way that it understands",
  async ({ app }) => {
    const folder = path.join(app.folder, "model");
    cpSync(TEST_MODEL, folder, { recursive: true, filter: (file) => !file.includes("model.onnx") });
    const { python } = await trainerPython({ vllm: false });
    execFileSync(python, ["-c", WRITE_GRAPHS, path.join(folder, "onnx")]);

    const layouts: Record<string, unknown> = {};
    for (const name of ["packed", "appended", "model"]) {
      const network = await AutoModelForCausalLM.from_pretrained(folder, {
        dtype: "q4",
        model_file_name: name,
      });
      layouts[name] = await findLayout(network);
      await network.dispose();
    }
    // The export's usual graph shifts the positions of a padded row.
    expect(layouts).toEqual({ packed: "packed", appended: "appended", model: null });
  },
);
