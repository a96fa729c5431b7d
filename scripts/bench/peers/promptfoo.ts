import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { kill } from "#lib/testing/app.ts";
import { freePort } from "#lib/testing/redis.ts";
import { timeUntil } from "../parts/stopwatch.ts";
import { millisecondsOf } from "../parts/timing.ts";
import type { BenchRow } from "../parts/traces.ts";
import { nameIn, type Viewer } from "../parts/viewer.ts";
import { npmPeer, startServer } from "./install.ts";

const VERSION = "0.121.20";
const ROW = "tbody tr";

function asEval(rows: BenchRow[]): object {
  const prompt = { id: "prompt", raw: "{{story}} {{question}}", label: "prompt" };
  const results = rows.map(({ story, question, output, model }, testIdx) => ({
    promptIdx: 0,
    testIdx,
    promptId: prompt.id,
    prompt: { raw: question, label: prompt.label },
    provider: { id: model },
    testCase: { vars: { story, question } },
    vars: { story, question },
    response: { output },
    success: true,
    score: 1,
    namedScores: {},
    latencyMs: 0,
    failureReason: 0,
    gradingResult: { pass: true, score: 1, reason: "" },
  }));
  const prompts = [{ ...prompt, provider: "model" }];
  return { evalId: "bench", config: {}, results: { version: 3, prompts, results, stats: {} } };
}

export async function promptfooViewer(folder: string, rows: BenchRow[]): Promise<Viewer> {
  const entry = path.join(npmPeer("promptfoo", VERSION), "dist", "src", "entrypoint.js");
  const node = ["--import", new URL("./loopback-only.js", import.meta.url).href, entry];
  const env = {
    NODE_ENV: "production",
    PROMPTFOO_CONFIG_DIR: path.join(folder, "promptfoo"),
    PROMPTFOO_DISABLE_TELEMETRY: "1",
    PROMPTFOO_DISABLE_UPDATE: "1",
  } as const;
  const file = path.join(folder, "eval.json");
  writeFileSync(file, JSON.stringify(asEval(rows)));
  const importMs = await millisecondsOf(async () =>
    execFileSync(process.execPath, [...node, "import", file], { env, stdio: "ignore" }),
  );
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  const server = await startServer(url, [process.execPath, ...node, "view", "-n", "-p", port], env);

  return {
    name: `promptfoo ${VERSION}`,
    importMs,
    listUrl: `${url}/eval/bench`,
    firstRow: { selector: ROW, text: nameIn(rows[0]) },
    async open(page, turn) {
      const cell = page.locator(ROW).nth(turn).locator("td").last();
      await cell.hover();
      const details = cell.getByRole("button", { name: /details/i });
      const time = await timeUntil(
        page,
        { selector: "[role=dialog]", text: nameIn(rows[turn]) },
        () => details.click(),
      );
      await page.keyboard.press("Escape");
      return time;
    },
    search: (page, word) =>
      timeUntil(page, { selector: ROW, text: word }, async () => {
        await page.getByRole("searchbox").fill(word);
        await page.keyboard.press("Enter");
      }),
    label: (page, turn) =>
      timeUntil(page, "/rating", () =>
        page.getByRole("button", { name: "Mark test failed" }).nth(turn).click(),
      ),
    stop: () => kill(server),
  };
}
