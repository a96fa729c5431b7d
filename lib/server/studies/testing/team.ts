// Importing this gives a test file a store of its own, and people to work in it.
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, afterEach, beforeAll, vi } from "vitest";
import type { Assignment } from "#lib/schema/study/annotation.ts";
import { StudyRequest } from "#lib/schema/study/study.ts";
import { exportStore } from "#lib/server/exports/export-store.ts";
import { importFile } from "#lib/server/imports/import-file.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import { openStore, type Store } from "#lib/server/store/store.ts";
import { App } from "#lib/testing/app.ts";
import { studyRows } from "#lib/testing/study-rows.ts";
import { fillQueue, labelAssignment, skipAssignment } from "../annotate.ts";
import { createStudy } from "../create-study.ts";
import { HOLD_MS } from "../pool.ts";

const app = new App();
const stores: Store[] = [];
export let store: Store;
export let runs: string[];

export async function importInto(into: Store, content: string | object[]) {
  const hooks = { signal: new AbortController().signal, onProgress() {} };
  return importFile(into, { path: app.file("in.jsonl", content), name: "in.jsonl" }, hooks);
}

export async function storeOf(content: string | object[]): Promise<Store> {
  const opened = openStore(path.join(app.folder, `store-${stores.length}`));
  stores.push(opened);
  await importInto(opened, content);
  return opened;
}

beforeAll(async () => {
  store = await storeOf(studyRows(20));
  runs = (await listRuns(store.read)).map(({ id }) => id);
});
afterEach(() => vi.useRealTimers());
afterAll(async () => {
  await Promise.all(stores.map((opened) => opened.close()));
  await app.dispose();
});

export const requestOf = (fields: Partial<StudyRequest>): StudyRequest =>
  StudyRequest.parse({ name: "Study", filter: "", size: 10, ...fields });

export const ONE_SEAT = { sampling: "random", size: 1, overlap: 1 } as const;

export function person(annotator: string, study: string, at = store) {
  const caller = { annotator, studies: [study], isOwner: false };
  const take = (hold = 1, unskip: string[] = []) => fillQueue(at, caller, study, hold, unskip);
  const next = async () => (await take()).held[0] as Assignment;
  const label = (id: string, request: Parameters<typeof labelAssignment>[3] = { label: "gap" }) =>
    labelAssignment(at, caller, id, request);

  /** Labels until nothing is left, and gives the stories in the order met. */
  async function work(most = Number.POSITIVE_INFINITY): Promise<string[]> {
    const stories: string[] = [];
    while (stories.length < most) {
      const [first] = (await take()).held;
      if (!first) break;
      await label(first.id);
      stories.push(first.trace.story);
    }
    return stories;
  }
  return { caller, take, next, label, work, skip: (id: string) => skipAssignment(at, caller, id) };
}

export async function studyWithTeam(fields: Partial<StudyRequest>, at = store) {
  const { id } = await createStudy(at, requestOf(fields));
  return { id, ana: person("Ana", id, at), bo: person("Bo", id, at), cy: person("Cy", id, at) };
}

export function letHoldsLapse(): void {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + HOLD_MS + 1000 });
}

export async function archiveOf(from: Store, run: string[] = []): Promise<string> {
  return text(await exportStore(from, { run, format: "archive" }));
}
