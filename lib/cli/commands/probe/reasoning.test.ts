import { expect, onTestFinished } from "vitest";
import { App } from "#lib/testing/app.ts";
import { reasoningEndpoint, sallyItem } from "#lib/testing/reasoning-endpoint.ts";
import { test } from "#lib/testing/with-app.ts";

test("probing reasoning resumes after a failure, and survives an archive", async ({ app }) => {
  const endpoint = await reasoningEndpoint();
  const restored = new App();
  onTestFinished(endpoint.stop);
  onTestFinished(() => restored.dispose());
  const model = ["--model", "reader", "--endpoint", endpoint.url];
  const dataset = app.file("items.jsonl", ["kitchen", "attic", "hall"].map(sallyItem));
  const [run] = await app.records(
    "run",
    ...model,
    "--strategy",
    "think",
    "--dataset",
    dataset,
    "--json",
  );
  const probe = ["probe", run.id, "--kind", "reasoning", "--limit", "2", "--steps", "2"];

  endpoint.requests = 0;
  endpoint.failsAfter = 3;
  expect((await app.cli(...probe)).code).toBe(1);
  endpoint.failsAfter = Number.POSITIVE_INFINITY;
  const [{ reasoning }] = await app.records(...probe, "--json");
  // A trace: three on the whole, a cut and filler at step 2, and filler, a mistake and its control at step 4.
  expect(endpoint.requests).toBe(16);
  expect(reasoning.subject).toMatchObject({ method: "quoted", isStandIn: false });
  expect(reasoning.survival.map(({ rate }) => [rate.hits, rate.n])).toEqual([
    [2, 2],
    [0, 2],
    [0, 2],
    [0, 2],
  ]);

  const archive = (await app.cli("export", "--format", "archive")).stdout;
  expect(archive.match(/"kind":"trace-probes"/g)).toHaveLength(2);
  await restored.import("all.jsonl", archive);
  expect((await restored.cli("export", "--format", "archive")).stdout).toBe(archive);
});
