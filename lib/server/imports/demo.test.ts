import { statSync } from "node:fs";
import { expect } from "vitest";
import { DEMO_TOUR } from "#lib/schema/share/demo.ts";
import { deleteRuns } from "#lib/server/manage/delete.ts";
import { previewDeletion } from "#lib/server/manage/plan-deletion.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import { createTour, listTours } from "#lib/server/share/tours.ts";
import { openStore, type Store } from "#lib/server/store/store.ts";
import { STRATEGIES } from "#lib/strategies/registry.ts";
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

test("the demo's runs say which weights wrote them", async ({ store }) => {
  const runs = (await listRuns(store.read)).filter(
    ({ dataset }) => dataset.name === "Demo stories",
  );
  const prompted = runs.filter(({ settings }) => !settings.facts.trained);
  expect(runs.length - prompted.length).toBe(1);
  expect(prompted.map(({ strategy }) => strategy).sort()).toEqual(
    STRATEGIES.map(({ name }) => name).sort(),
  );
  for (const { settings } of prompted) expect(settings.facts.revision).toMatch(/^[0-9a-f]{40}$/);
});

test("the demo goes with its stories and its tour, and does not return", async ({ store }) => {
  const mine = await createTour(store, { title: "Mine", stops: [] });
  expect((await listTours(store.read)).map(({ id }) => id)).toEqual([DEMO_TOUR, mine.id]);
  await deleteRuns(store, "demo", "", 0);
  await addDemoIfEmpty(store);

  expect(await listRuns(store.read)).toEqual([]);
  expect(await datasetsIn(store)).toEqual([]);
  expect(await listTours(store.read)).toEqual([mine]);
  expect(await store.read.training.count()).toBe(0);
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
