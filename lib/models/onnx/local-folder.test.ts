import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openModel } from "#lib/models/open-model.ts";
import { locateInFolder } from "./local-folder.ts";

const SETTINGS = ["config.json", "tokenizer.json", "tokenizer_config.json"];
const Q4 = [...SETTINGS, "onnx/model_q4.onnx"];

function folderWith(files: string[], record?: object): string {
  const parent = mkdtempSync(path.join(tmpdir(), "tomscope-model-"));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const folder = path.join(parent, "my model");
  mkdirSync(path.join(folder, "onnx"), { recursive: true });
  for (const file of files) writeFileSync(path.join(folder, file), "");
  if (record) writeFileSync(path.join(folder, "tomscope-export.json"), JSON.stringify(record));
  return folder;
}

const open = (model: string, revision?: string) =>
  openModel({ model, device: "cpu" }, { endpoint: null, cacheDirectory: "", revision });

it.each([
  [undefined, "my model", null],
  [{ source: "lab/tiny", revision: "abc" }, "lab/tiny", "abc"],
  [{ source: "/home/ada/step-40", revision: null }, "step-40", null],
  [{ source: "C:\\Users\\ada\\step-40", revision: null }, "step-40", null],
])("a folder with the record %j is named %s", async (record, name, revision) => {
  expect(await locateInFolder(folderWith(Q4, record))).toMatchObject({ name, revision });
});

it("takes the precision asked for, else q4, else what there is", async () => {
  const both = folderWith([...Q4, "onnx/model.onnx"]);
  expect((await locateInFolder(both, "fp32")).precision).toBe("fp32");
  expect((await locateInFolder(both)).precision).toBe("q4");
  expect((await locateInFolder(folderWith([...SETTINGS, "onnx/model.onnx"]))).precision).toBe(
    "fp32",
  );
  await expect(locateInFolder(both, "q8")).rejects.toThrow("no q8 weights. It has: q4, fp32.");
});

it.each([
  [["model.safetensors"], "tomscope export-model"],
  [[], "holds no ONNX language model"],
  [["onnx/model.onnx", "config.json"], "has no tokenizer.json"],
  [Q4, "could not be loaded"],
])("a folder of %j gets the advice: %s", async (files, advice) => {
  await expect(open(folderWith(files))).rejects.toThrow(advice);
});

it("does not take a mistyped path for a Hub id", async () => {
  await expect(open("./no-such-folder")).rejects.toThrow("neither a folder nor");
});

it("will not resume a run on a folder that now holds another revision", async () => {
  const folder = folderWith(Q4, { source: "lab/tiny", revision: "new" });
  await expect(open(folder, "old")).rejects.toMatchObject({ code: "conflict" });
});
