import { expect, test } from "vitest";
import { jsonLines } from "#lib/formats/testing/files.ts";
import { importInto, store } from "#lib/server/studies/testing/team.ts";

function outputs(...texts: string[]): string {
  const rows = texts.map((output, index) => ({
    story: `Story ${index}.`,
    question: "Where?",
    output,
  }));
  return jsonLines(...rows.map((row) => ({ ...row, model: "mine" })));
}

test("a second run of one model on one dataset gets a name of its own", async () => {
  await importInto(store, outputs("tin", "jar"));
  const { runs, notices } = await importInto(store, outputs("jar", "jar"));
  expect(runs[0]?.name).toBe("mine (2)");
  expect(notices.join()).not.toContain("count twice");
});

test("a file that has grown since it was imported is said to repeat the earlier run", async () => {
  const { runs } = await importInto(store, outputs("box", "bag"));
  const { notices } = await importInto(store, outputs("box", "bag", "cup"));
  expect(notices.join()).toContain(`Every trace of "${runs[0]?.name}" is also in`);
});
