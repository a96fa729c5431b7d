import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { importInto, storeOf } from "#lib/server/studies/testing/team.ts";
import { BATCH_LABELS } from "./restore-labels.ts";

const FIXTURE = new URL("../../formats/fixtures/archive-v1.jsonl", import.meta.url);
const [HEADER, ...ENTRIES] = readFileSync(FIXTURE, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const RUN = ENTRIES.filter(({ kind }) => ["dataset", "row", "run", "trace"].includes(kind));
const LABEL = { ...ENTRIES.find(({ kind }) => kind === "label"), study: null };
const MANY = Array.from({ length: BATCH_LABELS * 2 + 1 }, (_, at) => ({
  ...LABEL,
  revisionId: `v${at}`,
  parent: at === 0 ? null : `v${at - 1}`,
}));
const STRAY = { ...LABEL, revisionId: "stray", trace: "run1-9" };

function archiveWith(labels: object[]): object[] {
  return [HEADER, ...RUN, ...labels, { kind: "end", entries: RUN.length + labels.length }];
}

test.for([
  ["a new run", [{ story: "Ada left.", question: "Who left?" }]],
  ["a stored run", archiveWith([])],
] as const)("%s gains several batches of labels, or none from a bad archive", async ([, held]) => {
  const store = await storeOf([...held]);
  await expect(importInto(store, archiveWith([...MANY, STRAY]))).rejects.toThrow("no such trace");
  expect(await store.read.labelRevision.count()).toBe(0);

  expect(await importInto(store, archiveWith(MANY))).toMatchObject({ labels: MANY.length });
  const older = { ...LABEL, revisionId: "older", createdAt: "2020-01-01T00:00:00Z" };
  expect(await importInto(store, archiveWith([...MANY, older]))).toMatchObject({ labels: 1 });
  expect(await store.read.latestLabel.findMany()).toMatchObject([
    { revisionId: MANY.at(-1)?.revisionId },
  ]);
});
