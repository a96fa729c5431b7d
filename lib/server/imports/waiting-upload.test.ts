import { readdirSync, utimesSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { benchmarkFixture } from "#lib/formats/testing/files.ts";
import { stopJob } from "#lib/server/jobs/job-control.ts";
import { openStore } from "#lib/server/store/store.ts";
import { ITEMS, manyRows, runRows } from "#lib/testing/rows.ts";
import { test } from "#lib/testing/with-app.ts";
import { previewFile } from "./preview-file.ts";
import { importUpload, receiveUpload } from "./upload.ts";
import { removeAbandonedUploads } from "./waiting-folder.ts";
import {
  discardUpload,
  getSample,
  getUpload,
  receiveFiles,
  setOptions,
  startImport,
} from "./waiting-upload.ts";
import { previewUpload } from "./waiting-work.ts";

const HOOKS = { signal: new AbortController().signal, onProgress() {} };
const UNUSUAL = "tale,ask,said\nAda hid a key.,Where is it?,In the tin.\n";

function lines(rows: object[]): string {
  return rows.map((row) => JSON.stringify(row)).join("\n");
}

function send(store, files: Record<string, string>, to?: string) {
  const form = new FormData();
  for (const [name, text] of Object.entries(files)) form.append("file", new File([text], name));
  const { body, headers } = new Response(form);
  return receiveFiles(store, to, body, headers.get("content-type"));
}

/** Does the upload's job here, and gives its files by name. */
async function finish(store, { id }) {
  const job = await store.read.job.findUnique({ where: { id } });
  await (job.kind === "preview" ? previewUpload : importUpload)(store, job, HOOKS);
  await store.write((tx) => tx.job.update({ where: { id }, data: { status: "done" } }));
  const { files } = await getUpload(store, id);
  return Object.fromEntries(files.map((file) => [file.name, file]));
}

test("a preview stores nothing, and only the chosen files are imported", async ({ app }) => {
  const store = openStore(app.data);
  const upload = await send(store, {
    "out/bad.jsonl": "{",
    "../../run.jsonl": lines(runRows("tracker")),
    "out/items.jsonl": lines(ITEMS),
  });
  const { "../../run.jsonl": run, ...others } = await finish(store, upload);
  expect(run.preview).toMatchObject({
    formatName: "JSON Lines table",
    kind: "run",
    runs: [{ model: "tracker" }],
    records: 3,
    isWhole: true,
    checker: { tried: 3, answered: 3 },
    alreadyStored: false,
  });
  expect(others).toMatchObject({
    "out/bad.jsonl": { status: "failed" },
    "out/items.jsonl": { preview: { kind: "dataset" } },
  });
  expect((await getSample(store, upload.id, run.id)).records[0].story).toBe(ITEMS[0].story);
  expect(await store.read.story.count()).toBe(0);

  expect(await finish(store, await startImport(store, upload.id, [run.id]))).toMatchObject({
    [run.name]: { imported: { runs: [{ traces: 3 }] } },
    "out/items.jsonl": { status: "ready" },
  });
  const again = await finish(store, await send(store, { copy: lines(runRows("tracker")) }));
  expect(again.copy.preview.alreadyStored).toBe(true);
});

test("a mapping settles a refusal, with or without a preview", async ({ app }) => {
  const store = openStore(app.data);
  const upload = await send(store, { "a.csv": UNUSUAL, "b.csv": `${UNUSUAL}B.,Who?,Bo\n` });
  const { "a.csv": a, "b.csv": b } = await finish(store, upload);
  expect(a).toMatchObject({ error: { remedy: { option: "map" } }, columnsKey: b.columnsKey });
  await expect(startImport(store, upload.id, [a.id])).rejects.toMatchObject({ code: "conflict" });

  const options = { map: { story: "tale", question: "ask", output: "said" }, model: "m" };
  const changed = await setOptions(store, upload.id, { files: [a.id], options });
  expect(await finish(store, changed)).toMatchObject({
    "a.csv": { status: "ready", preview: { runs: [{ model: "m" }] } },
    "b.csv": { status: "failed" },
  });

  const request = { name: "a.csv", map: ["story=tale", "question=ask", "output=said"], model: "m" };
  const { id } = await receiveUpload(store, request, new Response(UNUSUAL).body, "text/csv");
  const job = await store.read.job.findUnique({ where: { id } });
  expect(await importUpload(store, job, HOOKS)).toMatchObject({ runs: [{ name: "m" }] });
});

test("a file that is added later finds its companion, or replaces its refused self", async ({
  app,
}) => {
  const store = openStore(app.data);
  const upload = await send(store, { "a.trace": benchmarkFixture("tomi.trace"), "b.jsonl": "{" });
  const later = { "a.txt": benchmarkFixture("tomi.txt"), "b.jsonl": lines(ITEMS) };
  await expect(send(store, later, upload.id)).rejects.toMatchObject({ code: "conflict" });
  await finish(store, upload);

  const files = await finish(store, await send(store, later, upload.id));
  expect((await getUpload(store, upload.id)).files).toMatchObject([
    { name: "a.trace", status: "companion", partOf: files["a.txt"].id },
    { name: "a.txt", preview: { companions: ["a.trace"] } },
    { name: "b.jsonl", status: "ready" },
  ]);
});

test("files whose import was stopped are ready again", async ({ app }) => {
  const store = openStore(app.data);
  const upload = await send(store, { a: lines(ITEMS) });
  await startImport(store, upload.id, [(await finish(store, upload)).a.id]);
  await stopJob(store, upload.id);
  expect((await getUpload(store, upload.id)).files).toMatchObject([{ status: "ready" }]);
});

test("discarded and abandoned uploads are removed, and fresh ones stay", async ({ app }) => {
  const store = openStore(app.data);
  const [discarded, old, fresh] = await Promise.all([1, 2, 3].map(() => send(store, { a: "" })));
  await discardUpload(store, discarded.id);
  utimesSync(path.join(app.data, "waiting", old.id), 0, 0);
  await removeAbandonedUploads(store);

  expect(readdirSync(path.join(app.data, "waiting"))).toEqual([fresh.id]);
  await expect(getUpload(store, old.id)).rejects.toMatchObject({ code: "not-found" });
  await expect(discardUpload(store, "..")).rejects.toMatchObject({ code: "not-found" });
});

test("a file that is not read through is not given an exact count", async ({ app }) => {
  const file = { path: app.file("many.jsonl", manyRows(50)), name: "many.jsonl" };
  const { preview, records } = await previewFile(openStore(app.data), file, 0);
  expect(preview).toMatchObject({ records: 20, isWhole: false });
  expect(records).toHaveLength(3);
});
