import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { AutoModelForCausalLM, AutoTokenizer, Tensor } from "@huggingface/transformers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { EXPORT_RECORD_FILE } from "#lib/schema/training/exported-model.ts";
import { saveRandomModel } from "#lib/testing/random-model.ts";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { exportModel } from "./export-model.ts";

const root = mkdtempSync(path.join(tmpdir(), "tomscope-export-"));
afterAll(() => rmSync(root, { recursive: true }));

function folderWith(files: Record<string, string>): string {
  const folder = path.join(mkdtempSync(path.join(root, "case-")), "model");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
  return folder;
}

describe.skipIf(!hasTestModel)("exporting", () => {
  const checkpoint = path.join(root, "checkpoint-40");

  beforeAll(() => saveRandomModel(checkpoint));

  test("a checkpoint replaces an earlier export, keeps other files and records no path", async () => {
    const out = folderWith({ [EXPORT_RECORD_FILE]: "{}", "README.md": "my model card" });
    const record = await exportModel({ model: checkpoint, out, precisions: ["fp32"] });

    const read = (name: string): string => readFileSync(path.join(out, name), "utf8");
    expect(record).toMatchObject({ source: "checkpoint-40", revision: null });
    expect(JSON.parse(read(EXPORT_RECORD_FILE))).toEqual(record);
    expect(read("README.md")).toBe("my model card");
    expect(read("config.json") + read("tokenizer_config.json")).not.toContain(root);
    expect(JSON.parse(read("tokenizer_config.json")).chat_template).toContain("<|im_start|>");
    expect(readdirSync(path.dirname(out))).toEqual(["model"]);
  });

  test("a graph that strays from PyTorch is refused, and the earlier export stays", async () => {
    const out = folderWith({ [EXPORT_RECORD_FILE]: "{}" });
    const exported = exportModel({ model: checkpoint, out, precisions: ["q4"] });

    await expect(exported).rejects.toThrow(/under the 60% required/);
    const left = readdirSync(path.dirname(out), { recursive: true });
    expect(left).toEqual(["model", path.join("model", EXPORT_RECORD_FILE)]);
  });

  test("a folder that holds something else is not written over", async () => {
    const out = folderWith({ "thesis.tex": "chapter one" });
    const exported = exportModel({ model: checkpoint, out, precisions: ["fp32"] });

    await expect(exported).rejects.toMatchObject({ code: "conflict" });
    expect(readdirSync(out)).toEqual(["thesis.tex"]);
  });

  test("an architecture that cannot be exported is named", async () => {
    const model = folderWith({ "config.json": '{"architectures": ["GPT2LMHeadModel"]}' });
    const exported = exportModel({ model, out: folderWith({}), precisions: ["fp32"] });

    await expect(exported).rejects.toThrow(/is a GPT2LMHeadModel, which cannot be exported/);
  });
});

describe.skipIf(!hasTestModel)("an export in Transformers.js", () => {
  test("a prompt padded on the left gets the answer that it gets alone", async () => {
    const tokenizer = await AutoTokenizer.from_pretrained(TEST_MODEL);
    const model = await AutoModelForCausalLM.from_pretrained(TEST_MODEL, { dtype: "fp32" });
    tokenizer.padding_side = "left";
    const continueFirst = async (prompts: string[]): Promise<string | undefined> => {
      const inputs = tokenizer(prompts, { padding: true });
      const ids = await model.generate({ ...inputs, max_new_tokens: 6, do_sample: false });
      return tokenizer.batch_decode(ids as Tensor, { skip_special_tokens: true })[0];
    };

    const short = "The capital of France is";
    const long = "Ines puts her keys in the vase and goes out. Tom moves them to the drawer. Then";
    const alone = await continueFirst([short]);
    expect(alone).toContain("Paris");
    expect(await continueFirst([short, long])).toBe(alone);
    await model.dispose();
  });

  test("every position is scored, or on request only the last", async () => {
    const tokenizer = await AutoTokenizer.from_pretrained(TEST_MODEL);
    const model = await AutoModelForCausalLM.from_pretrained(TEST_MODEL, { dtype: "q4" });
    const inputs = tokenizer("The capital of France is");
    const one = new Tensor("int64", [1n], []);
    const all: Tensor = (await model.forward(inputs)).logits;
    const last: Tensor = (await model.forward({ ...inputs, num_logits_to_keep: one })).logits;

    expect([all.dims[1], last.dims[1]]).toEqual([5, 1]);
    expect(last.argmax().item()).toBe(all.slice(null, -1).argmax().item());
    await model.dispose();
  });
});
