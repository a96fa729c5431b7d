import { readFileSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { ITEMS, runRows } from "#lib/testing/rows.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { test } from "#lib/testing/with-app.ts";

test("twins are put to the run's own model, and the tie survives an archive", async ({ app }) => {
  const endpoint = await scriptedEndpoint();
  const [run] = await app.records(
    ...["run", "--model", "scripted", "--strategy", "direct", "--json", "--temperature", "0.5"],
    ...["--dataset", app.file("items.jsonl", ITEMS), "--endpoint", endpoint.url],
  );
  const [{ story }] = await app.records(
    "probe",
    run.id,
    "--kind",
    "story",
    "--limit",
    "1",
    "--json",
  );

  expect(story.run.settings.probeOf).toEqual({ run: run.id, trace: null, isStandIn: false });
  expect(story.families.allRight).toMatchObject({ hits: 0, n: 1 });
  // The script always names the real place, which is right only once Nadia has seen the move.
  const right = (kind) => story.families.byTwin.find(({ twin }) => twin === kind).accuracy.hits;
  expect([right("original"), right("true-belief")]).toEqual([0, 1]);
  expect(endpoint.requests).toHaveLength(ITEMS.length + story.run.summary.traces);
  expect(endpoint.requests.at(-1).body.temperature).toBe(0.5);
  expect((await app.cli("export", "--format", "archive")).stdout).toContain(
    `"run":"${run.id}","trace":null`,
  );
});

test("an imported run's twins can be answered elsewhere, and are scored on import", async ({
  app,
}) => {
  const [{ id }] = (await app.import("tracker.jsonl", runRows("tracker"))).runs;
  const refused = await app.cli("probe", id, "--kind", "story");
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(/was imported.*--model.*--twins FILE/);

  const lost = await app.cli("probe", id, "--twins", path.join(app.folder, "missing", "x"));
  expect(lost.stderr).toMatch(/its folder does not exist\. Give --twins/);

  const file = path.join(app.folder, "twins.jsonl");
  await app.cli("probe", id, "--twins", file);
  const twins = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const answered = twins.map((twin, index) => {
    return {
      ...twin,
      model: "tracker",
      output: index === 1 ? "" : `<answer>${twin.answer}</answer>`,
    };
  });
  const [run] = (await app.import("answered.jsonl", answered)).runs;
  const families = new Set(twins.map(({ family }) => family)).size;
  const [{ probes }] = await app.records("report", run.id, "--json");
  expect(probes[0].families.allRight).toMatchObject({ hits: families - 1, n: families });
});
