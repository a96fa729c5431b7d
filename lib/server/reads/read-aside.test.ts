import { expect, test } from "vitest";
import { getRuleLibrary } from "#lib/server/rules/library.ts";
import { importInto, storeOf } from "#lib/server/studies/testing/team.ts";
import { runRows } from "#lib/testing/rows.ts";
import { readAside } from "./read-aside.ts";

const MANY = 1e6;

test("a read in a child process gives the same, and is kept until a trace changes", async () => {
  const store = await storeOf(runRows("tracker"));
  const library = () => readAside(store, MANY, "getRuleLibrary", false);
  const first = await library();
  expect(first).toEqual(await getRuleLibrary(store.read));
  expect(await library()).toBe(first);
  await importInto(store, [{ ...runRows("tracker")[0], model: "other" }]);
  expect([first.written, (await library()).written]).toEqual([1, 2]);
  await expect(readAside(store, MANY, "getRuleGroup", "no such rule", false)).rejects.toMatchObject(
    { code: "not-found" },
  );
});
