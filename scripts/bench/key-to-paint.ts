// From a label's key to the frame that shows the next trace, in a real browser and a real study.

import { setTimeout as pause } from "node:timers/promises";
import { chromium, expect, type Page } from "@playwright/test";
import { App } from "#lib/testing/app.ts";
import { findBrowser } from "../find-browser.js";
import type { Measurement } from "./parts/measurement.ts";
import { newPage } from "./parts/stopwatch.ts";
import { quantile } from "./parts/timing.ts";

const LABELS = 200;
const TARGET_MS = 50;
/** Far quicker than anybody reads. */
const BETWEEN_KEYS_MS = 300;

/**
 * Starts at the key's own time stamp, so that waiting for a busy page counts. Ends with a message
 * posted from the first frame that holds the next trace, which arrives once that frame is painted.
 */
const STOPWATCH = `
  window.addEventListener("keydown", ({ timeStamp }) => {
    const shown = document.querySelector("main h1");
    window.keyToPaint = new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - timeStamp);
      requestAnimationFrame(function look() {
        const isNext = !shown.isConnected && document.querySelector("[data-part=sentence]");
        if (isNext) port2.postMessage(null);
        else requestAnimationFrame(look);
      });
    });
  }, { capture: true });`;

/** The simulator's stories, each with its rules and steps, shown with belief lanes. */
async function serveStudy(app: App): Promise<string> {
  const stories = String(2 * LABELS);
  const rows = await app.records("generate", "--stories", stories, "--no-twins", "--traces");
  await app.import("generated.jsonl", rows);
  await app.serve();
  const request = { name: "Benchmark", filter: "", size: LABELS + 1, overlap: 1 };
  return (await app.source.workbench.createStudy(request)).id;
}

async function timeLabels(page: Page): Promise<number[]> {
  await page.getByRole("button", { name: "Start labelling" }).click();
  await page.locator("[data-part=sentence]").waitFor();
  await page.evaluate(STOPWATCH);
  const times: number[] = [];
  while (times.length < LABELS) {
    await pause(BETWEEN_KEYS_MS);
    await page.keyboard.press(String(1 + (times.length % 5)));
    times.push(await page.evaluate<number>("window.keyToPaint"));
  }
  return times;
}

export async function measure(): Promise<Measurement> {
  const app = new App();
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const study = await serveStudy(app);
    const page = await newPage(browser);
    await page.goto(`${app.url}/annotate/${study}`);
    const times = await timeLabels(page);
    const stored = async () => (await app.source.workbench.getStudy(study)).progress.labels;
    await expect.poll(stored).toBe(LABELS);

    const at = (share: number): number => quantile(times, share);
    const [median, p95, slowest] = [0.5, 0.95, 1].map((share) => at(share).toFixed(0));
    return {
      summary: `p95 ${p95} ms (target ${TARGET_MS}), median ${median}, slowest ${slowest}, over ${LABELS} labels`,
      meetsTarget: at(0.95) <= TARGET_MS,
    };
  } finally {
    await browser.close();
    await app.dispose();
  }
}
