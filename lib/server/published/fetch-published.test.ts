import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { TERMS } from "#lib/formats/benchmarks/terms.ts";
import { zipOf } from "#lib/formats/testing/zip-of.ts";
import type { Progress } from "#lib/schema/progress.ts";
import { openStore, type Store } from "#lib/server/store/store.ts";
import { serveOnLoopback } from "#lib/testing/loopback-server.ts";
import { addressOf, MIRROR_VARIABLE } from "./address.ts";
import { CATALOGUE, findPublication } from "./catalogue.ts";
import { startFetch } from "./fetch-job.ts";
import { fetchPublished } from "./fetch-published.ts";
import { pathsOf } from "./gather-files.ts";
import { describePublication } from "./list-published.ts";
import { fixtureText, keyOf, type MirrorFiles, mirrorOf, runFixtures } from "./testing/mirror.ts";

const RUNS = "hi-tom-large-runs";

let store: Store;
let files: MirrorFiles;
let requests: string[];

beforeEach(async () => {
  store = openStore(mkdtempSync(path.join(tmpdir(), "tomscope-fetch-")));
  files = runFixtures(RUNS);
  requests = [];
  vi.stubEnv("no_proxy", "*");
  vi.stubEnv(MIRROR_VARIABLE, `${(await serveOnLoopback(mirrorOf(files, requests))).url}/`);
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await store.close();
  rmSync(store.directory, { recursive: true });
});

function fetchUntil(id: string, isEnough: (progress: Progress) => boolean) {
  const stop = new AbortController();
  const onProgress = (progress: Progress) => isEnough(progress) && stop.abort();
  return fetchPublished(store, findPublication(id), { signal: stop.signal, onProgress });
}

const fetchAll = (id: string) => fetchUntil(id, () => false);
const entry = (id: string) => describePublication(store.read, findPublication(id));
const leftovers = () => readdirSync(path.join(store.directory, "downloads"));

test("runs arrive under their models' names on one dataset, and only once", async () => {
  const first = await fetchAll(RUNS);
  expect(first.runs.map(({ name }) => name)).toEqual([
    "gpt-4o-2024-08-06",
    "gpt-4o-mini-2024-07-18",
    "deepseek-chat",
  ]);
  expect(first).toMatchObject({ alreadyStored: false, datasets: [{ name: "Hi-ToM" }] });
  expect(await entry(RUNS)).toMatchObject({ storedParts: 3, datasetId: first.datasets[0].id });
  expect(leftovers()).toEqual([]);

  expect(await fetchAll(RUNS)).toMatchObject({ alreadyStored: true, runs: first.runs });
  expect(requests).toHaveLength(3);
  expect(await store.read.run.count()).toBe(3);
});

test.each([
  ["is missing", undefined, "HTTP 404"],
  ["breaks off in a cell", fixtureText("tom-rl-checkpoint.csv").slice(0, 200), "did not arrive"],
  ["is empty", "", "did not arrive"],
])("nothing is stored if the last file %s", async (_, content, message) => {
  files.set([...files.keys()].at(-1), content);
  await expect(fetchAll(RUNS)).rejects.toThrow(message);
  expect([await store.read.run.count(), await store.read.dataset.count()]).toEqual([0, 0]);
  expect(leftovers()).toEqual([]);
});

test("a stop keeps whole runs only, and the next fetch downloads just the rest", async () => {
  const stopped = fetchUntil(RUNS, ({ activity }) => activity.startsWith("Importing gpt-4o-mini"));
  await expect(stopped).rejects.toThrow("aborted");
  expect([await store.read.run.count(), (await entry(RUNS)).storedParts]).toEqual([1, 1]);
  expect(leftovers()).toEqual([]);

  requests.length = 0;
  expect((await fetchAll(RUNS)).runs).toHaveLength(3);
  expect(requests).toEqual([...files.keys()].slice(1));
});

test("a run that was deleted is no longer listed as here, and comes back", async () => {
  const { id } = (await fetchAll(RUNS)).runs[1];
  await store.write(async (tx) => {
    await tx.trace.deleteMany({ where: { runId: id } });
    await tx.run.delete({ where: { id } });
  });
  expect((await entry(RUNS)).storedParts).toBe(2);
  await fetchAll(RUNS);
  expect(await store.read.run.count({ where: { id } })).toBe(1);
});

test("ToMi is taken out of its zip with its tags, and stored under the terms shown", async () => {
  const key = keyOf("tomi", "tomi_balanced_story_types.zip");
  const stories = {
    "tomi_balanced_story_types/fb_all_test.txt": fixtureText("benchmarks/tomi.txt"),
  };
  files.set(key, await zipOf(stories));
  await expect(fetchAll("tomi")).rejects.toThrow("holds no fb_all_test.trace");

  const tags = {
    "tomi_balanced_story_types/fb_all_test.trace": fixtureText("benchmarks/tomi.trace"),
  };
  files.set(key, await zipOf({ ...stories, ...tags }));
  await fetchAll("tomi");
  expect(await entry("tomi")).toMatchObject(TERMS.tomi);
  expect(await store.read.dataset.findMany()).toMatchObject([
    { name: "ToMi · test", ...TERMS.tomi },
  ]);
  expect((await store.read.datasetRow.findFirst()).contentJson).toContain("story_type");
});

test("one thing is not fetched twice at once", async () => {
  const first = fetchAll(RUNS);
  await expect(fetchAll(RUNS)).rejects.toMatchObject({ code: "conflict" });
  expect((await first).runs).toHaveLength(3);
  expect((await startFetch(store, "tomi")).id).toBe((await startFetch(store, "tomi")).id);
});

test("files that are downloaded together have different names", () => {
  for (const { id, parts } of CATALOGUE) {
    const names = parts.flatMap(pathsOf).map((one) => path.posix.basename(one));
    expect(new Set(names).size, id).toBe(names.length);
  }
});

test("an address is GitHub's unless a mirror is set, and a bad setting is refused", () => {
  const address = () => addressOf(findPublication("hi-tom"), "a b/c#.json").href;
  vi.stubEnv(MIRROR_VARIABLE, "");
  expect(address()).toBe(
    "https://raw.githubusercontent.com/ying-hui-he/Hi-ToM_dataset/56dda76/a%20b/c%23.json",
  );
  for (const setting of ["localhost:8000", "/srv/data", "http://ada:secret@127.0.0.1"]) {
    vi.stubEnv(MIRROR_VARIABLE, setting);
    expect(address, setting).toThrow(`${MIRROR_VARIABLE} must start with`);
  }
});
