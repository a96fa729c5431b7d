// The same 10,000 traces in tomscope, promptfoo's viewer and Inspect's, in one real browser.
import { setTimeout as pause } from "node:timers/promises";
import { type Browser, chromium, type Page } from "@playwright/test";
import { App } from "#lib/testing/app.ts";
import { findBrowser } from "../find-browser.js";
import type { Measurement } from "./parts/measurement.ts";
import { newPage, timeFirstSight, timeUntil } from "./parts/stopwatch.ts";
import { median, millisecondsOf, repeat, shown } from "./parts/timing.ts";
import { type BenchRow, benchRows, seedRows } from "./parts/traces.ts";
import { nameIn, type Viewer } from "./parts/viewer.ts";
import { inspectViewer } from "./peers/inspect.ts";
import { promptfooViewer } from "./peers/promptfoo.ts";

const TRACES = 10_000;
const TURNS = 7;
/** Lets a page finish what the last action began. */
const SETTLING_MS = 600;
const ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
const ROW = "ol[aria-label=Traces] li";

type Task = "import" | "first row" | "open" | "next" | "search" | "label";
type Times = Partial<Record<Task, number>>;

/** How many times faster than promptfoo. It has no key for the next record, so that is held against opening one. */
const TARGETS: [ours: Task, theirs: Task, times: number][] = [
  ["import", "import", 1],
  ["first row", "first row", 4],
  ["next", "open", 10],
  ["search", "search", 10],
  ["label", "label", 10],
];

async function ownViewer(app: App, file: string, rows: BenchRow[]): Promise<Viewer> {
  const importMs = await millisecondsOf(() => app.records("import", "--json", file));
  await app.serve();
  const traceOf = (turn: number) => ({
    selector: "[data-part=sentence]",
    text: nameIn(rows[turn]),
  });
  async function onTrace(page: Page): Promise<void> {
    if (!page.url().endsWith("/traces")) return;
    await page.locator(`${ROW} a`).first().click();
    await pause(SETTLING_MS);
  }
  return {
    name: "tomscope",
    importMs,
    listUrl: `${app.url}/traces`,
    firstRow: { selector: ROW, text: rows[0]?.question },
    async open(page, turn) {
      const time = await timeUntil(page, traceOf(turn), () =>
        page.locator(`${ROW} a`).nth(turn).click(),
      );
      await page.goBack();
      return time;
    },
    async next(page, turn) {
      await onTrace(page);
      return timeUntil(page, traceOf(turn + 1), () => page.keyboard.press("j"));
    },
    search: (page, word) =>
      timeUntil(page, { selector: ROW, text: word }, async () => {
        await page.getByRole("searchbox").fill(word);
        await page.keyboard.press("Enter");
      }),
    async label(page, turn) {
      await onTrace(page);
      return timeUntil(page, "/label", () => page.keyboard.press(String(1 + (turn % 5))));
    },
    stop: () => app.killServer(),
  };
}

/** Medians, so that a server's first, cold answers do not count. */
async function timesOf(viewer: Viewer, browser: Browser, rows: BenchRow[]): Promise<Times> {
  async function timed(
    act?: (page: Page, turn: number) => Promise<number>,
  ): Promise<number | undefined> {
    if (!act) return undefined;
    const page = await newPage(browser);
    await page.goto(viewer.listUrl);
    await page.locator(viewer.firstRow.selector).first().waitFor();
    await pause(SETTLING_MS);
    const times = await repeat(TURNS, (turn) => pause(SETTLING_MS).then(() => act(page, turn)));
    await page.close();
    return median(times);
  }
  const { search } = viewer;
  try {
    return {
      import: viewer.importMs,
      "first row": median(
        await repeat(TURNS, () => timeFirstSight(browser, viewer.listUrl, viewer.firstRow)),
      ),
      open: await timed(viewer.open),
      next: await timed(viewer.next),
      search: await timed(search && ((page, turn) => search(page, nameIn(rows[900 + turn])))),
      label: await timed(viewer.label),
    };
  } finally {
    await viewer.stop();
  }
}

export async function measure(): Promise<Measurement> {
  const app = new App();
  const browser = await chromium.launch({ executablePath: findBrowser(), args: [ONLY_LOOPBACK] });
  try {
    const rows = [...benchRows(await seedRows(app), TRACES)];
    const file = app.file("traces.jsonl", rows);
    const lines: string[] = [];
    async function measureOne(viewer: Viewer): Promise<Times> {
      const times = await timesOf(viewer, browser, rows);
      const listed = Object.entries(times).flatMap(([task, ms]) =>
        ms ? `${task} ${shown(ms)} ms` : [],
      );
      lines.push(`${viewer.name}: ${listed.join(", ")}`);
      return times;
    }
    const ours = await measureOne(await ownViewer(app, file, rows));
    const theirs = await measureOne(await promptfooViewer(app.folder, rows));
    await measureOne(await inspectViewer(file, rows));

    const ratios = TARGETS.map(([task, against, target]) => {
      const ratio = (theirs[against] ?? 0) / (ours[task] ?? 0);
      lines.push(`${task}: ${shown(ratio)} times promptfoo's speed (target ${target})`);
      return ratio / target;
    });
    return { summary: ["", ...lines].join("\n  "), meetsTarget: Math.min(...ratios) >= 1 };
  } finally {
    await browser.close();
    await app.dispose();
  }
}
