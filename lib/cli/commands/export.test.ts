import { expect, onTestFinished } from "vitest";
import { ExportedRecord } from "#lib/schema/files/exported-record.ts";
import { putLabel } from "#lib/server/labels/put-label.ts";
import { listRuns } from "#lib/server/runs/list-runs.ts";
import { openStore } from "#lib/server/store/store.ts";
import { App } from "#lib/testing/app.ts";
import { ITEMS, runRows } from "#lib/testing/rows.ts";
import { test } from "#lib/testing/with-app.ts";

async function fill(app) {
  await app.import("items.jsonl", ITEMS.slice(1));
  const { runs } = await app.import("both.jsonl", [...runRows("tracker"), ...runRows("guesser")]);
  const store = openStore(app.data);
  const trace = `${runs[0].id}-1`;
  await putLabel(store, trace, { annotator: "Ada", label: "shortcut" });
  await putLabel(store, trace, { annotator: "Ada", label: "genuine", note: "On second thought" });
  await putLabel(store, trace, { annotator: "Bo", label: "gap" });
  return { runs, store, trace };
}

function secondApp() {
  const other = new App();
  onTestFinished(() => other.dispose());
  return other;
}

const archiveOf = async (app) => (await app.cli("export", "--format", "archive")).stdout;

test("export gives one run's records with each annotator's latest label", async ({ app }) => {
  const { runs } = await fill(app);
  const records = await app.records("export", "--run", runs[0].id);
  expect(records.map((record) => ExportedRecord.strict().parse(record).labels)).toMatchObject([
    [
      { annotator: "Ada", label: "genuine", note: "On second thought" },
      { annotator: "Bo", label: "gap" },
    ],
    [],
    [],
  ]);
});

test("offsets in an export count code points", async ({ app }) => {
  await fill(app);
  const [{ output, steps }] = await app.records("export");
  const afterEmoji = steps.at(-1);
  expect([...output].slice(afterEmoji.start, afterEmoji.end).join("")).toBe("She missed the move.");
});

test("an archive restores datasets, runs and the history of labels", async ({ app }) => {
  await fill(app);
  const archive = await archiveOf(app);
  const other = secondApp();
  expect(await other.import("archive.jsonl", archive)).toMatchObject({ labels: 3 });
  expect(await archiveOf(other)).toBe(archive);
  expect(await other.records("export")).toEqual(await app.records("export"));
});

test("a later archive adds only its new labels", async ({ app }) => {
  const { store, trace } = await fill(app);
  const other = secondApp();
  await other.import("monday.jsonl", await archiveOf(app));
  await putLabel(store, trace, { annotator: "Bo", label: "mistaken" });

  const result = await other.import("tuesday.jsonl", await archiveOf(app));
  expect(result).toMatchObject({ runs: [], datasets: [], labels: 1 });
  expect(await other.records("export")).toEqual(await app.records("export"));
});

test("a file that a restored run came from adds nothing", async ({ app }) => {
  await fill(app);
  const other = secondApp();
  await other.import("archive.jsonl", await archiveOf(app));
  const again = await other.import("both.jsonl", [...runRows("tracker"), ...runRows("guesser")]);
  expect(again.alreadyStored).toBe(true);
  expect(await other.records("export")).toHaveLength(6);
});

test.for([
  ["cut off", (text) => text.split("\n").slice(0, -3).join("\n"), /cut off/],
  ["from a newer version", (text) => text.replace('"version":1', '"version":2'), /newer/],
])("an archive that is %s is refused whole", async ([, spoil, message], { app }) => {
  await fill(app);
  const other = secondApp();
  const { code, stderr } = await other.cli(
    "import",
    other.file("a.jsonl", spoil(await archiveOf(app))),
  );
  expect(code).toBe(1);
  expect(stderr).toMatch(message);
  expect(await openStore(other.data).read.story.count()).toBe(0);
});

test("a later archive adds the traces that a run has gained, and its figures follow", async ({
  app,
}) => {
  await app.import("a.jsonl", runRows("guesser"));
  const whole = await archiveOf(app);
  const lines = whole.trim().split("\n").slice(0, -3);
  const early = [...lines, JSON.stringify({ kind: "end", entries: lines.length - 1 })].join("\n");
  const other = secondApp();
  expect((await other.import("early.jsonl", early)).runs).toMatchObject([{ traces: 1 }]);

  expect(await other.import("whole.jsonl", whole)).toMatchObject({ alreadyStored: false });
  const [run] = await listRuns(openStore(other.data).read);
  expect(run.summary.accuracy).toMatchObject({ hits: 1, n: 3 });
});
