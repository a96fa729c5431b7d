import { readdirSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { benchmarkFixture } from "#lib/formats/testing/files.ts";
import { openStore } from "#lib/server/store/store.ts";
import { runRows } from "#lib/testing/rows.ts";
import { test } from "#lib/testing/with-app.ts";
import { importFile } from "./import-file.ts";
import { importUpload, receiveUpload } from "./upload.ts";

const HOOKS = { signal: new AbortController().signal, onProgress() {} };
const STORIES = benchmarkFixture("tomi.txt");
const TAGS = benchmarkFixture("tomi.trace");

function formOf(files: [name: string, content: string][]) {
  const form = new FormData();
  for (const [name, content] of files) form.append("file", new File([content], name));
  const { body, headers } = new Response(form);
  return { body, type: headers.get("content-type") };
}

test("a companion's bytes count in whether a file was imported before", async ({ app }) => {
  const store = openStore(app.data);
  const file = { path: app.file("a.txt", STORIES), name: "a.txt" };
  const isKnown = async () => (await importFile(store, file, HOOKS)).alreadyStored;

  expect([await isKnown(), await isKnown()]).toEqual([false, true]);
  app.file("a.trace", TAGS);
  expect([await isKnown(), await isKnown()]).toEqual([false, true]);
  app.file("a.trace", TAGS.replace("false_belief", "true_belief"));
  expect(await isKnown()).toBe(false);
});

test("another seed is another dataset only where options are shuffled", async ({ app }) => {
  const store = openStore(app.data);
  async function isKnownUnderNewSeed(file: string) {
    await importFile(store, { path: file, name: "a" }, HOOKS);
    return (await importFile(store, { path: file, name: "a", seed: 1 }, HOOKS)).alreadyStored;
  }
  expect(await isKnownUnderNewSeed(app.file("b.csv", benchmarkFixture("bigtom.csv")))).toBe(false);
  expect(await isKnownUnderNewSeed(app.file("r.jsonl", runRows("tracker")))).toBe(true);
});

test("a form brings companions in any order, and their names choose no path", async ({ app }) => {
  const store = openStore(app.data);
  const { body, type } = formOf([
    ["../../a.trace", TAGS],
    ["a.txt", STORIES],
  ]);
  const { id } = await receiveUpload(store, { name: "a.txt" }, body, type);
  expect(readdirSync(path.join(app.data, "uploads", id))).toEqual(["0", "1"]);

  const job = await store.read.job.findUnique({ where: { id } });
  expect(await importUpload(store, job, HOOKS)).toMatchObject({
    datasets: [{ name: "ToMi · a", items: 4 }],
    notices: [],
  });
});

test("a form that is cut off, empty or too full leaves nothing behind", async ({ app }) => {
  const store = openStore(app.data);
  const send = ({ body, type }) => receiveUpload(store, { name: "a.txt" }, body, type);
  const whole = formOf([["a.txt", STORIES]]);
  const cut = new Response((await new Response(whole.body).text()).slice(0, -200));

  await expect(send({ ...whole, body: cut.body })).rejects.toThrow("did not arrive whole");
  await expect(send(formOf([]))).rejects.toThrow("holds no file");
  await expect(send(formOf(Array(17).fill(["a.txt", STORIES])))).rejects.toThrow("at most 16");
  expect(readdirSync(path.join(app.data, "uploads"))).toEqual([]);
});
