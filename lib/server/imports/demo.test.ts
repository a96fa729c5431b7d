import { statSync } from "node:fs";
import { expect } from "vitest";
import { DEMO_TOUR } from "#lib/schema/demo.ts";
import { deleteRuns } from "#lib/server/manage/delete.ts";
import { previewDeletion } from "#lib/server/manage/plan-deletion.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import { createTour, listTours, restoreTours } from "#lib/server/share/tours.ts";
import { openStore, type Store } from "#lib/server/store/store.ts";
import { test as withApp } from "#lib/testing/with-app.ts";
import { addDemoIfEmpty, DEMO_ARCHIVE } from "./demo.ts";

const test = withApp.extend<{ store: Store }>({
  async store({ app }, use) {
    const store = openStore(app.folder);
    await addDemoIfEmpty(store);
    await use(store);
    await store.close();
  },
});

const datasetsIn = (store: Store) => store.read.dataset.findMany({ where: { staged: false } });

withApp("the demo is under 3 MB", () => {
  expect(statSync(DEMO_ARCHIVE).size).toBeLessThan(3_000_000);
});

test("the demo goes with its stories and its tour, and does not return", async ({ store }) => {
  const mine = await createTour(store, { title: "Mine", stops: [] });
  await store.write((tx) => restoreTours(tx, [{ ...mine, id: DEMO_TOUR }]));
  await deleteRuns(store, "demo", "", 0);
  await addDemoIfEmpty(store);

  expect(await listRuns(store.read)).toEqual([]);
  expect(await datasetsIn(store)).toEqual([]);
  expect(await listTours(store.read)).toEqual([mine]);
  await expect(previewDeletion(store.read, "demo", "")).rejects.toMatchObject({
    code: "not-found",
  });
});

test("a user's run on the demo's stories stays, and so do they", async ({ store }) => {
  const runs = await listRuns(store.read);
  const { id, dataset } = runs.find(({ strategy }) => strategy === "think");
  await store.write((tx) => tx.run.update({ where: { id }, data: { origin: "generated" } }));
  await deleteRuns(store, "demo", "", 0);

  expect(await listRuns(store.read)).toMatchObject([{ id }]);
  expect(await datasetsIn(store)).toMatchObject([{ id: dataset.id }]);
});
