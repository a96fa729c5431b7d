import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { test } from "#lib/testing/with-app.ts";
import { openFile } from "./open-file.ts";
import { amongOthers, planFiles } from "./plan.ts";
import { listFiles } from "./plan-folders.ts";
import { glanceAtRows } from "./preview.ts";
import { benchmarkFixture } from "./testing/files.ts";

function writeTree(root: string, files: Record<string, string>): string[] {
  return Object.entries(files).map(([name, content]) => {
    const file = path.join(root, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  });
}

function emptyFiles(...names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [`out/${name}`, ""]));
}

const OPENTOM = {
  "meta_data.json": JSON.stringify({ 1: { narrative: "Ada left.", plot_info: {} } }),
  "attitude.json": JSON.stringify({ 1: [{ question: "?", answer: "No", type: "attitude" }] }),
  "multihop_fo.json": JSON.stringify({ 1: [{ question: "?", answer: "No", type: "multihop-fo" }] }),
};

test("a folder gives its data files in natural order, and names the rest", async ({ app }) => {
  const data = ["2.jsonl", "10.jsonl", "deep/licensed_stories.csv", "deep/results.json"];
  const rest = ["adapter_config.json", "LICENSE.txt", "model.safetensors", "README.md"];
  writeTree(app.folder, emptyFiles(...data, ...rest, ".git/a.json", "~$open.xlsx"));

  const { files, leftOut } = await listFiles([path.join(app.folder, "out")]);
  expect(files.map(({ name }) => name)).toEqual(data.map((name) => `out/${name}`));
  expect(leftOut.sort()).toEqual(
    [...rest, ".git/", "~$open.xlsx"].map((name) => `out/${name}`).sort(),
  );
});

test("a file is listed once, however many ways lead to it", async ({ app }) => {
  const [file] = writeTree(app.folder, emptyFiles("deep/a.csv"));
  const folder = path.join(app.folder, "out");
  symlinkSync(folder, path.join(folder, "deep", "loop"));
  const { files } = await listFiles([folder, file]);
  expect(files.map(({ name }) => name)).toEqual(["out/deep/a.csv"]);
});

test("a named file is read whatever its name, and a hidden one if it is alone", async ({ app }) => {
  const [notes, hidden] = writeTree(app.folder, emptyFiles("README.md", ".rows.csv"));
  expect(await listFiles([notes, hidden])).toMatchObject({
    files: [{ name: "README.md" }],
    leftOut: [".rows.csv"],
  });
  expect(await listFiles([hidden])).toMatchObject({ files: [{ name: ".rows.csv" }] });
});

test("files that share a name go by their paths", async ({ app }) => {
  const paths = writeTree(app.folder, emptyFiles("a/rows.csv", "b/rows.csv"));
  expect((await listFiles(paths)).files.map(({ name }) => name)).toEqual(paths);
});

test("tables that share a name are called after the folders that tell them apart", async ({
  app,
}) => {
  const names = ["out/small/eval/rows.csv", "out/large/eval/rows.csv", "out/other_rows.csv"];
  writeTree(app.folder, Object.fromEntries(names.map((name) => [name, "story,question\nA.,B?"])));
  const { files } = await listFiles([path.join(app.folder, "out")]);
  const opened = await Promise.all(files.map((file) => openFile(amongOthers(file, files))));
  expect(opened.map(({ dataset }) => dataset.name)).toEqual([
    "large/eval/rows",
    "other_rows",
    "small/eval/rows",
  ]);
});

test("too many files are refused", async () => {
  const paths = Array.from({ length: 10_001 }, (_, index) => `missing/${index}.csv`);
  await expect(listFiles(paths)).rejects.toMatchObject({ code: "too-large" });
});

test("the prompt files of one Hi-ToM tree are one dataset", async ({ app }) => {
  const prompt =
    "Read the following story.\nStory:\n1 Ada left.\nQuestion: Where?\nAnswer: box\nChoices: A. box, B. jar";
  const names = ["a/No_Tell", "a/Tell", "b/Tell"].map(
    (top) => `${top}/MC/length_1/sample_1/order_0.txt`,
  );
  const paths = writeTree(app.folder, Object.fromEntries(names.map((name) => [name, prompt])));
  const { files } = await listFiles(paths);
  const plan = await planFiles(files);
  expect(plan.map(({ companions }) => companions.length)).toEqual([1, 0]);

  const opened = await openFile(amongOthers(plan[0].file, files));
  expect((await glanceAtRows(opened, 0)).preview).toMatchObject({
    datasets: [{ name: "Hi-ToM · 2 prompt files" }],
    records: 2,
  });
});

test("companions are found in any order, and a bad file stays in the plan", async ({ app }) => {
  const tree = {
    ...OPENTOM,
    "a.trace": benchmarkFixture("tomi.trace"),
    "a.txt": benchmarkFixture("tomi.txt"),
    "bad.json": "{",
  };
  const paths = writeTree(app.folder, tree);
  const orders = fc.shuffledSubarray(paths, { minLength: paths.length });
  const property = fc.asyncProperty(orders, async (order) => {
    const plan = await planFiles((await listFiles(order)).files);
    const groups = plan.map(({ file, companions }) => [file.name, companions.length]);
    expect(Object.fromEntries(groups)).toEqual({ "meta_data.json": 2, "a.txt": 1, "bad.json": 0 });
    const planned = plan.map(({ file }) => file.path);
    expect(planned).toEqual(order.filter((one) => planned.includes(one)));
  });
  await fc.assert(property, { numRuns: 12, seed: 6 });
});
