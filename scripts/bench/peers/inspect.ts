import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { kill } from "#lib/testing/app.ts";
import { freePort } from "#lib/testing/redis.ts";
import { timeUntil } from "../parts/stopwatch.ts";
import type { BenchRow } from "../parts/traces.ts";
import { nameIn, type Viewer } from "../parts/viewer.ts";
import { pipPeer, startServer } from "./install.ts";

const VERSION = "0.3.299";
const LOG = "2027-01-01T00-00-00_bench.eval";

export async function inspectViewer(file: string, rows: BenchRow[]): Promise<Viewer> {
  const programs = pipPeer("inspect", `inspect-ai==${VERSION}`);
  const logs = path.join(path.dirname(file), "inspect");
  mkdirSync(logs);
  const writer = path.join(import.meta.dirname, "inspect_log.py");
  execFileSync(path.join(programs, "python"), [writer, file, path.join(logs, LOG)]);
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  const view = ["view", "--log-dir", logs, "--host", "127.0.0.1", "--port", port];
  const server = await startServer(url, [path.join(programs, "inspect"), ...view]);

  return {
    name: `Inspect ${VERSION}`,
    listUrl: `${url}/#/logs/${LOG}`,
    firstRow: { selector: "[role=grid]", text: nameIn(rows[0]) },
    async open(page, turn) {
      const row = page
        .getByRole("gridcell")
        .filter({ hasText: nameIn(rows[turn]) })
        .first();
      // Only a record's own page has the output.
      const time = await timeUntil(page, { selector: "body", text: "That settles" }, () =>
        row.click(),
      );
      await page.goBack();
      await page.getByRole("grid", { name: "Samples" }).waitFor();
      return time;
    },
    stop: () => kill(server),
  };
}
