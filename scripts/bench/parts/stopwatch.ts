// Times what a person waits for, inside the page, so that the driver's own delays do not count.
import type { Browser, Page } from "@playwright/test";

export interface Sight {
  selector: string;
  text?: string;
}

/** Resolves once the first frame that shows the sight has been painted. */
function paintOf({ selector, text = "" }: Sight): string {
  return `new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now());
    requestAnimationFrame(function look() {
      const element = document.querySelector(${JSON.stringify(selector)});
      if (element?.checkVisibility() && element.textContent.includes(${JSON.stringify(text)})) port2.postMessage(null);
      else requestAnimationFrame(look);
    });
  })`;
}

function replyTo(ending: string): string {
  return `new Promise((resolve) => new PerformanceObserver((list) => {
    const reply = list.getEntries().find(({ name }) => name.endsWith(${JSON.stringify(ending)}));
    if (reply) resolve(reply.responseEnd);
  }).observe({ type: "resource" }))`;
}

const FIRST_INPUT = `new Promise((resolve) => {
  for (const name of ["keydown", "pointerdown", "input"]) {
    addEventListener(name, ({ timeStamp }) => resolve(timeStamp), { capture: true, once: true });
  }
})`;
const GIVE_UP = `new Promise((_, reject) => setTimeout(reject, 30000, new Error("It never came.")))`;

/** From the first key or click of `act` to a sight, or to the reply from an address so ending. */
export async function timeUntil(
  page: Page,
  end: Sight | string,
  act: () => Promise<unknown>,
): Promise<number> {
  const ending = typeof end === "string" ? replyTo(end) : paintOf(end);
  await page.evaluate(`void (window.times = Promise.all([${FIRST_INPUT}, ${ending}]))`);
  await act();
  const [start, finish] = await page.evaluate<[number, number]>(
    `Promise.race([window.times, ${GIVE_UP}])`,
  );
  return finish - start;
}

export function newPage(browser: Browser): Promise<Page> {
  return browser.newPage({ viewport: { width: 1440, height: 900 } });
}

/** From asking for a page, with an empty browser cache, to a sight. */
export async function timeFirstSight(browser: Browser, url: string, sight: Sight): Promise<number> {
  const page = await newPage(browser);
  await page.addInitScript(`window.seenAt = ${paintOf(sight)}`);
  await page.goto(url, { waitUntil: "commit" });
  const time = await page.evaluate<number>(`Promise.race([window.seenAt, ${GIVE_UP}])`);
  await page.close();
  return time;
}
