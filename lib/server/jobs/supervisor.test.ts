import { expect, onTestFinished, vi } from "vitest";
import { openStore } from "#lib/server/store/store.ts";
import { test } from "#lib/testing/with-app.ts";
import { getJob } from "./job-control.ts";
import { putJob } from "./model-job.ts";
import { superviseJobs } from "./supervisor.ts";

test("a job whose process cannot be started fails, and the server goes on", async ({ app }) => {
  const said = vi.spyOn(console, "error").mockImplementation(() => {});
  // As when Node is upgraded under a running server.
  const { execPath } = process;
  process.execPath = `${app.folder}/removed-node`;
  onTestFinished(() => {
    process.execPath = execPath;
  });
  const store = openStore(app.data);
  await store.write((tx) => putJob(tx, { id: "a", kind: "run", title: "A", plan: {} }, true));
  const stop = new AbortController();
  const supervising = superviseJobs(store, stop.signal);
  await expect
    .poll(() => getJob(store, "a"), { timeout: 20_000 })
    .toMatchObject({ status: "failed" });
  stop.abort();
  await supervising;
  await store.close();
  expect(said).toHaveBeenCalledWith(expect.stringContaining("could not be started"));
});
