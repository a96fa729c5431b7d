import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page, Route } from "@playwright/test";
import { expect, test } from "../harness.ts";

const CAPTIONS = ["Watch <b>Leila</b>", "Where does this answer come from?", "Accuracy hides it"];
const UNTICKED = "SmolLM2-1.7B-Instruct · remind";
const PROJECTOR = { viewport: { width: 1920, height: 1080 } };
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

/** Text that runs off the side of the screen, or of a box that cuts it off with no ellipsis. */
function clippedTexts(): string[] {
  function cutsOff(box: Element, text: DOMRect): boolean {
    const { left, right } = box.getBoundingClientRect();
    const clips = box === document.documentElement || getComputedStyle(box).overflowX !== "visible";
    return clips && (text.left < left - 1 || text.right > right + 1);
  }

  const clipped: string[] = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const { parentElement: parent, textContent: words } = text;
    if (!words.trim() || !parent.checkVisibility()) continue;
    if (parent.closest("[class*=sr-only], .truncate")) continue;
    const range = new Range();
    range.selectNodeContents(text);
    let box: Element | null = parent;
    while (box && !cutsOff(box, range.getBoundingClientRect())) box = box.parentElement;
    if (box) clipped.push(words);
  }
  return clipped;
}

async function openTrace(page: Page, words: string, question: RegExp): Promise<void> {
  await link(page, "Traces").click();
  await page.getByRole("searchbox").fill(words);
  await expect(page).toHaveURL(/q=/);
  await page.getByRole("link", { name: question }).first().click();
  await expect(region(page, "Reasoning")).toContainText(words.replaceAll('"', ""));
}

async function addStop(page: Page, caption: string, place: number): Promise<void> {
  await page.getByLabel("Caption").fill(caption);
  await button(page, "Add to tour").click();
  await expect(page.getByText(`It is stop ${place} of My talk.`)).toBeVisible();
  await page.keyboard.press("Escape");
}

/** `troubles` are the page's errors, and its requests for anything but the file. */
async function openOffline(browser: Browser, file: string, options: BrowserContextOptions) {
  const page = await browser.newPage({ ...options, offline: true });
  const { href } = pathToFileURL(file);
  const troubles: string[] = [];
  page.on("pageerror", ({ message }) => troubles.push(message));
  page.on("request", (request) => {
    if (request.url() !== href && !request.url().startsWith("data:")) troubles.push(request.url());
  });
  await page.goto(href);
  return { page, troubles };
}

/** Goes through every beat of the talk, each of which must be in view and whole. */
async function giveTalk(page: Page, next: () => Promise<void>): Promise<void> {
  async function advance(): Promise<void> {
    expect(await page.evaluate(clippedTexts)).toEqual([]);
    await next();
  }

  for (const [stop, verdict] of ["Genuine", "Shortcut"].entries()) {
    await expect(page.getByText(CAPTIONS[stop])).toBeInViewport();
    for (const part of ["Sentence", "Rule", "Step"]) {
      const newest = page.getByRole("button", { name: new RegExp(`^${part} \\d`), pressed: true });
      await expect(newest).toBeVisible();
      while (await newest.isVisible()) {
        await expect(newest).toBeInViewport();
        const name = await newest.getAttribute("aria-label");
        await advance();
        await expect(page.getByRole("button", { name, exact: true, pressed: true })).toBeHidden();
      }
    }
    await expect(region(page, "Ask the room")).toBeInViewport({ ratio: 0.99 });
    await advance();
    await expect(region(page, "Verdict")).toContainText(verdict);
    await expect(region(page, "Verdict")).toBeInViewport({ ratio: 0.99 });
    await advance();
  }

  await expect(page.getByText(CAPTIONS[2])).toBeInViewport();
  const chart = region(page, "Accuracy by run");
  await expect(chart).toContainText("SmolLM2-1.7B-Instruct · think");
  await expect(chart).not.toContainText(UNTICKED);
  await expect(chart.getByText("100%").first()).toBeInViewport();
  expect(await page.evaluate(clippedTexts)).toEqual([]);
  await expect(button(page, "Next")).toBeDisabled();
}

test("a speaker makes a three-stop tour, and gives it from one file on a projector and a phone", async ({
  app,
  page,
  browser,
}) => {
  await app.serve([]);
  await page.goto(app.url);

  await test.step("a chart without one of its runs, and two traces, become a tour", async () => {
    await page.getByLabel("Chart only the").click();
    await expect(page.getByLabel("Chart only the")).toBeChecked();
    await button(page, "Share Accuracy by run").click();
    await page.getByRole("dialog").getByRole("checkbox", { name: UNTICKED }).uncheck();
    await page.getByLabel("Its title").fill("My talk");
    await addStop(page, CAPTIONS[2], 1);

    await openTrace(page, '"Leila does not see Greta move"', /Where will Leila look/);
    // A quick speaker is at the caption before the dialog has listed what a copy would hold.
    const preview = new Promise<Route>((hold) =>
      page.route("**/shares/preview", hold, { times: 1 }),
    );
    await button(page, "Share").click();
    await page.getByLabel("Caption").click();
    await (await preview).continue();
    await expect(button(page, "Make the copy")).toBeEnabled();
    await expect(page.getByLabel("Caption")).toBeFocused();
    await addStop(page, CAPTIONS[0], 2);
    await openTrace(page, '"Beatriz moved the medal to the drawer"', /Where does Beatriz think/);
    await button(page, "Share").click();
    await addStop(page, CAPTIONS[1], 3);
  });

  const tour = region(page, "My talk");
  await test.step("the chart is moved to the end, and a slip is undone", async () => {
    await link(page, "Tours").click();
    for (const name of ["Move stop 1 down", "Move stop 2 down", "Remove stop 1", "Put it back"]) {
      await tour.getByRole("button", { name }).click();
    }
    const captions = async () =>
      (await app.source.listTours()).at(-1).stops.map((one) => one.caption);
    await expect.poll(captions).toEqual(CAPTIONS);

    await tour.getByRole("link", { name: /^3\./ }).click();
    await expect(region(page, "Accuracy by run")).toContainText("· think");
    await expect(region(page, "Accuracy by run")).not.toContainText(UNTICKED);
    await page.keyboard.press("Escape");
    await expect(page.getByLabel("Chart only the")).toBeChecked();
    await link(page, "Show all runs").click();
    await expect(region(page, "Accuracy by run")).toContainText(UNTICKED);
  });

  const file = path.join(app.folder, "talk.html");
  await test.step("it is saved as one file, and the server is stopped", async () => {
    await link(page, "Tours").click();
    await tour.getByRole("button", { name: "Share" }).click();
    await expect(page.getByRole("list", { name: "What goes in" })).toContainText("· think");
    await expect(page.getByRole("list", { name: "What goes in" })).not.toContainText(UNTICKED);
    // A stop shows one of its traces, so this run has to stay.
    await expect(
      page.getByRole("checkbox", { name: "1.7B-Instruct · rules Cannot be left out" }),
    ).toBeDisabled();
    await page.getByLabel("Web address").fill("https://talks.example/mine");
    await button(page, "Make the copy").click();
    const saved = page.waitForEvent("download", { timeout: 90_000 });
    await link(page, "Download one file").click({ timeout: 90_000 });
    await (await saved).saveAs(file);
    await app.killServer();
  });

  await test.step("a clicker takes a projector through it", async () => {
    const { page: stage, troubles } = await openOffline(browser, file, PROJECTOR);
    await expect(stage).toHaveTitle(/My talk/);
    await giveTalk(stage, () => stage.keyboard.press("PageDown"));
    await stage.keyboard.press("q");
    await expect(stage.getByRole("img", { name: /QR code/ })).toBeInViewport();
    await expect(stage.getByText("https://talks.example/mine/")).toBeVisible();
    expect(troubles).toEqual([]);
    await stage.close();
  });

  await test.step("taps take a phone through it, and on to the other pages", async () => {
    const { page: phone, troubles } = await openOffline(browser, file, PHONE);
    await giveTalk(phone, () => button(phone, "Next").tap());
    await link(phone, "Leave, for the full view").tap();
    await button(phone, "Pages: Runs").tap();
    for (const tab of await phone
      .getByRole("navigation", { name: "Pages" })
      .getByRole("link")
      .all()) {
      await expect(tab).toBeInViewport({ ratio: 1 });
    }
    await link(phone, "Tours").tap();
    await expect(phone.getByRole("navigation", { name: "Pages" })).toBeHidden();
    await expect(region(phone, "My talk").getByRole("listitem")).toContainText(CAPTIONS);
    expect(await phone.evaluate(clippedTexts)).toEqual([]);
    expect(troubles).toEqual([]);
    await phone.close();
  });
});
