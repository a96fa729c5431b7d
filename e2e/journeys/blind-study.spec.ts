import { readFileSync } from "node:fs";
import type { Browser, Page } from "@playwright/test";
import { parse } from "csv-parse/sync";
import type { App } from "#lib/testing/app.ts";
import { ownersLink, WITH_SIGN_IN } from "#lib/testing/signed-in.ts";
import { blindedKeysIn, SECRET_VALUES, studyRows } from "#lib/testing/study-rows.ts";
import { expect, test } from "../harness.ts";
import { expectAccessible } from "../sample-runs.ts";

const SAMPLE = 30;
const DISPUTES = 3;
const KEYS = { genuine: "1", shortcut: "2", unclear: "5" };
/** Each story names a room of its own. */
const ROOM = /room_\d+_\d+/;

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

/** Links carry the address of a proxy that is not there. */
const open = (app: App, page: Page, url: string) => page.goto(app.url + new URL(url).pathname);

interface Annotator {
  name: string;
  page: Page;
  /** All that the server sent them, but the app's own code. */
  received: { url: string; headers: string; body: string }[];
  /** By room. */
  labels: Map<string, keyof typeof KEYS>;
}

async function join(app: App, browser: Browser, invite: string, name: string): Promise<Annotator> {
  const page = await (await browser.newContext()).newPage();
  const received: Annotator["received"] = [];
  await page.route(
    ({ pathname }) => !pathname.startsWith("/_next/static/"),
    async (route) => {
      const response = await route.fetch({ maxRedirects: 0 });
      const headers = JSON.stringify(response.headers());
      received.push({ url: response.url(), headers, body: await response.text() });
      await route.fulfill({ response });
    },
  );
  await open(app, page, invite);
  await expect(page.getByLabel("Your name")).toBeFocused();
  await page.keyboard.type(`${name}\n`);
  await expect(region(page, "Instructions")).toBeFocused();
  await expect(region(page, "Instructions")).toContainText("Raed every step.");
  await page.keyboard.press("Enter");
  await expect(page.getByText(`0 of ${SAMPLE} labelled`)).toBeVisible();
  return { name, page, received, labels: new Map() };
}

/** Goes by what is on the screen, and calls the first `doubts` placeholders unclear. */
async function labelAll({ page, labels }: Annotator, doubts: number): Promise<void> {
  const roomShown = async () => ROOM.exec(await region(page, "Story").innerText())[0];
  let placeholders = 0;
  while (labels.size < SAMPLE) {
    await expect.poll(async () => labels.has(await roomShown()), { intervals: [20] }).toBe(false);
    let label: keyof typeof KEYS = "genuine";
    if ((await region(page, "Reasoning").innerText()).includes("reasoning process here")) {
      label = ++placeholders <= doubts ? "unclear" : "shortcut";
    }
    if (label === "unclear") await page.keyboard.type("n=<b>Says nothing</b>\n");
    labels.set(await roomShown(), label);
    await page.keyboard.press(KEYS[label]);
  }
  await expect(page.getByRole("heading", { name: "That was the last one" })).toBeFocused();
  await expect(page.getByText("All labels saved")).toBeVisible();
}

async function expectBlind({ page, received }: Annotator, secrets: string[]): Promise<void> {
  await link(page, "Your studies").click();
  await expect(page.getByText(`You have labelled ${SAMPLE}.`)).toBeVisible();
  await page.unrouteAll({ behavior: "wait" });
  const everything = received.flatMap(Object.values).join("\n");
  expect(everything).toContain("Oskar moved the marble");
  expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);
  const replies = received.filter(({ url, body }) => url.includes("/api/") && body !== "");
  expect(blindedKeysIn(replies.map(({ body }) => JSON.parse(body)))).toEqual([]);
  await page.context().close();
}

async function exported(page: Page, format: RegExp): Promise<string> {
  const saved = page.waitForEvent("download");
  await page.getByRole("dialog").getByRole("link", { name: format }).click();
  return readFileSync(await (await saved).path(), "utf8");
}

test("two people label a blind study by keyboard, and its lead adjudicates and exports it", async ({
  app,
  page,
  browser,
}) => {
  const { runs } = await app.import("runs.jsonl", studyRows(20));
  await app.serve(WITH_SIGN_IN);

  const invite = await test.step("the lead draws a sample and makes an invite", async () => {
    await open(app, page, await ownersLink(app));
    await page.getByRole("button", { name: /^Continue as/ }).click();
    await link(page, "Annotate").click();
    await expect(page.getByText("No studies yet")).toBeVisible();
    await link(page, "Set up a study").first().click();
    await page.getByRole("spinbutton", { name: "Traces" }).fill(String(SAMPLE));
    await page.getByRole("textbox", { name: "Name" }).fill("Pliot");
    await page.getByLabel("Instructions").fill("Raed every step.");
    await expect(region(page, "What will be drawn")).toContainText("30 traces of 40");
    await expect(region(page, "What will be drawn")).toContainText("Left out before the draw: 2.");
    await button(page, "Create study").click();
    await button(page, "New invite link").click();
    return page.getByLabel("Invite link").inputValue();
  });

  const ana = await join(app, browser, invite, "Ana");
  const bo = await join(app, browser, invite, "Bo");

  await test.step("the lead corrects the wording, and both label at once", async () => {
    await button(page, "Edit").click();
    await page.getByRole("textbox", { name: "Name" }).fill("Pilot");
    await page.getByRole("textbox", { name: "Instructions" }).fill("Read every step.");
    await expectAccessible(page);
    await button(page, "Save").click();
    await expect(page.getByRole("heading", { name: "Pilot", level: 1 })).toBeVisible();

    await Promise.all([labelAll(ana, 0), labelAll(bo, DISPUTES)]);
    await button(ana.page, "Read them").click();
    await expect(ana.page.getByRole("dialog")).toContainText("Read every step.");
    await ana.page.keyboard.press("Escape");
    await expect(ana.page.getByText("has changed the instructions")).toBeHidden();
  });

  await test.step("neither was sent a model, a run, a verdict or the other's name", async () => {
    const secrets = [...SECRET_VALUES, ...runs.map(({ id }) => id)];
    await expectBlind(ana, [...secrets, '"Bo"', "Says nothing"]);
    await expectBlind(bo, [...secrets, '"Ana"']);
  });

  const guesser = region(page, "Shortcut rate").getByLabel(/^Wombat/);
  const columns = page.getByRole("list", { name: "Labels" }).getByRole("listitem");

  await test.step("the lead closes the study and finds the disputes", async () => {
    await button(page, "Close study").click();
    await expect(button(page, "Reopen study")).toBeVisible();
    await expect(region(page, "Progress")).toContainText("60 of 60 labels");
    await link(page, "Results").click();
    // Of 15 traces, three are half a shortcut.
    await expect(guesser).toContainText("90%");
    await link(page, `Adjudicate ${DISPUTES}`).click();
    await expect(columns).toContainText(["Shortcut", "<b>Says nothing</b>", "Unsettled"]);
    await expect(page.getByRole("main")).not.toContainText("Wombat");
  });

  await test.step("a ruling that is not sent says so, and outlasts a reload", async () => {
    await page.route("**/ruling", (route) => route.abort());
    await page.keyboard.type("nA placeholder.\n2");
    await expect(page.getByText("1 ruling not saved")).toBeVisible();
    await page.keyboard.press("k");
    await expect(page.getByText("1 of 3, 2 without a ruling")).toBeVisible();
    await page.reload();
    await expect(button(page, "Shortcut, not saved")).toBeVisible();
    await expect(columns.last()).toContainText("Unsettled");

    for (const [position, key] of ["j", "2"].entries()) {
      await page.keyboard.press(key);
      await expect(page.getByText(`${position + 2} of 3`)).toBeVisible();
      await expect(columns.last()).toHaveText("Final labelUnsettled");
    }
    await page.keyboard.press("2");
    await expect(page.getByText("3 rulings not saved")).toBeVisible();
    await expect(page.getByText("Each has a ruling")).toBeHidden();

    await page.unroute("**/ruling");
    await page.getByRole("link", { name: "Each has a ruling" }).click();
    await expect(guesser).toContainText("100%");
  });

  await test.step("the exports hold each person's labels, the rulings and the weights", async () => {
    await button(page, "Export").click();
    const lines = (await exported(page, /^JSON Lines/)).trim().split("\n");
    const records = lines.map((line) => JSON.parse(line));
    expect(records).toHaveLength(SAMPLE);
    for (const { story, labels, ...record } of records) {
      const [room] = ROOM.exec(story);
      const [anas, bos] = [ana.labels.get(room), bo.labels.get(room)];
      const given = labels.filter(({ purpose }) => purpose === "label");
      const byName = Object.fromEntries(given.map(({ annotator, label }) => [annotator, label]));
      expect(byName).toEqual({ Ana: anas, Bo: bos });
      expect(record).toMatchObject({
        finalLabel: anas,
        standing: anas === bos ? "unanimous" : "ruling",
        weight: expect.closeTo(20 / 15),
      });
    }
    const rulings = records
      .flatMap(({ labels }) => labels)
      .filter((one) => one.purpose === "ruling");
    expect(rulings).toMatchObject(
      Array(DISPUTES).fill({ label: "shortcut", verdictInView: false }),
    );
    expect(rulings.flatMap(({ note }) => note ?? [])).toEqual(["A placeholder."]);

    const rows = parse(await exported(page, /^CSV/), { columns: true, bom: true });
    expect(rows).toHaveLength(2 * SAMPLE + DISPUTES);
    const notes = rows.filter(({ label }) => label === "unclear").map(({ note }) => note);
    expect(notes).toEqual(Array(DISPUTES).fill("'=<b>Says nothing</b>"));
  });

  await test.step("a cell of the matrix opens its traces", async () => {
    await page.keyboard.press("Escape");
    await page.getByRole("link", { name: "15 traces. One person: Genuine" }).click();
    await expect(columns).toContainText(["Genuine", "Genuine", "Unanimous"]);
  });
});
