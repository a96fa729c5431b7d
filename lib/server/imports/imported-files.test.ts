import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { logFixture } from "#lib/formats/testing/logs.ts";
import { importInto, store } from "#lib/server/studies/testing/team.ts";

test("a log without samples is never said to have been imported", async () => {
  const log = JSON.parse(readFileSync(logFixture("mock-epochs.json").path, "utf8"));
  const empty = JSON.stringify({ ...log, samples: null });
  const first = await importInto(store, empty);
  expect(first).toMatchObject({ alreadyStored: false, runs: [], datasets: [] });
  expect(await importInto(store, empty)).toEqual(first);
});
