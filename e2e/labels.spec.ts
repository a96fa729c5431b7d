import type { Locator, Page } from "@playwright/test";
import type { App } from "#lib/testing/app.ts";
import { expect, test } from "./harness.ts";

const ROWS = [1, 2, 3, 4].map((day) => ({
  story: "The key is in the tin box. Mara left the hall. Theo moved the key to the jar.",
  question: `Where will Mara look on day ${day}?`,
  answer: "tin box",
  output: "<think>Mara left 🚪 early.\nMara saw the move.</think><answer>jar</answer>",
}));

/** Gives the traces' ids. */
async function openFirstTrace(app: App, page: Page, query = ""): Promise<string[]> {
  const { runs } = await app.import("days.jsonl", ROWS);
  await app.serve();
  await page.goto(`${app.url}/traces/${runs[0].id}-1${query}`);
  await expect(page.getByText("1 of 4")).toBeVisible();
  return ROWS.map((_, index) => `${runs[0].id}-${index + 1}`);
}

async function storedLabels(app: App): Promise<string[]> {
  const { items } = await app.source.listTraces({ q: "", facets: {} });
  return items.map(({ labels }) => labels.join());
}

function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

test("a label is stored with its author, note and first error", async ({ app, page }) => {
  const [id = ""] = await openFirstTrace(app, page);
  await app.source.workbench.putLabel(id, { annotator: "Bo", label: "gap", note: "Close call" });
  await page.getByRole("button", { name: /Labelling as/ }).click();
  await page.getByLabel("Your name").fill("Ana");
  await page.keyboard.press("Enter");
  await page.reload();
  await expect(page.getByText("Close call")).toBeVisible();

  await page.keyboard.type("n1 job\ne");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("\n23");
  await page.keyboard.press("Alt+5");
  await expect(button(page, "Mistaken, saved")).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "Mara saw the move." })).toContainText(
    "First error, marked by you",
  );

  const mine = async () =>
    (await app.source.getTrace(id)).labels.find(({ annotator }) => annotator === "Ana");
  const marks = [{ call: 0, start: 26, end: 44, quote: "Mara saw the move." }];
  expect(await mine()).toMatchObject({ label: "mistaken", note: "1 job", marks });
  await page.keyboard.press("0");
  await expect.poll(mine).toMatchObject({ label: null, note: "1 job", marks });
});

test("fast keys label the right traces as they leave the filter", async ({ app, page }) => {
  await page.route("**/context?*", async (route) => {
    await new Promise((resolve) => setTimeout(resolve, 150));
    await route.continue();
  });
  await openFirstTrace(app, page, "?label=none");

  await page.keyboard.type("1j2j3j4");
  await expect.poll(() => storedLabels(app)).toEqual(["genuine", "shortcut", "mistaken", "gap"]);
  await page.keyboard.type("kk5");
  await expect.poll(() => storedLabels(app)).toEqual(["genuine", "unclear", "mistaken", "gap"]);
});

test("a label made while the server is dead says so, and outlives its tab", async ({
  app,
  page,
  context,
}) => {
  const [id] = await openFirstTrace(app, page);
  await page.keyboard.press("j");
  await expect(page.getByText("2 of 4")).toBeVisible();
  await app.killServer();

  await page.keyboard.press("2");
  await expect(button(page, "Shortcut, not saved")).toBeVisible();
  await page.keyboard.type("k1");
  await expect(page.getByRole("status").filter({ hasText: "2 labels not saved" })).toBeVisible();
  await page.close();

  await app.serve();
  expect(await storedLabels(app)).toEqual(["", "", "", ""]);
  const reopened = await context.newPage();
  await reopened.goto(`${app.url}/traces/${id}`);
  await expect(button(reopened, "Genuine, saved")).toBeVisible();
  await expect.poll(() => storedLabels(app)).toEqual(["genuine", "shortcut", "", ""]);
});

test("a label changed in another browser is not overwritten unasked", async ({ app, page }) => {
  const [id = ""] = await openFirstTrace(app, page);
  await app.source.workbench.putLabel(id, { label: "unclear" });

  await page.keyboard.press("1");
  await expect(button(page, "Genuine, not saved")).toBeVisible();
  expect((await storedLabels(app))[0]).toBe("unclear");
  await button(page, "Save mine over it").click();
  await expect(button(page, "Genuine, saved")).toBeVisible();
  expect((await storedLabels(app))[0]).toBe("genuine");
});

test("a label records whether the verdict had been shown", async ({ app, page }) => {
  // Routed before the page opens, since a later route can miss the next request.
  let isLost = false;
  await page.route("**/label", (route) => (isLost ? route.abort() : route.continue()));
  const ids = await openFirstTrace(app, page);
  const sighted = () =>
    Promise.all(ids.map(async (id) => (await app.source.getTrace(id)).labels[0]?.verdictInView));
  await expect(page.getByText("Checker suggests")).toBeVisible();

  await page.keyboard.type("c1j2");
  await expect.poll(sighted).toEqual([true, false, undefined, undefined]);
  await expect(page).toHaveURL(new RegExp(`${ids[1]}$`));
  await page.reload();
  await expect(page.getByText("2 of 4")).toBeVisible();
  await expect(page.getByText(/Checker suggests|First error\.|What shortcuts/)).toHaveCount(0);

  // A label that waits is sent as it was made, whatever has been shown since.
  await page.keyboard.press("j");
  await expect(page.getByText("3 of 4")).toBeVisible();
  isLost = true;
  await page.keyboard.type("3c");
  await expect(button(page, "Mistaken, not saved")).toBeVisible();
  isLost = false;
  await page.keyboard.type("j4");
  await expect.poll(sighted).toEqual([true, false, false, true]);
});
