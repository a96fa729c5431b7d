import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./harness.ts";

const ITEM = {
  story: "The key is in the tin box. Mara left the hall. Theo moved the key to the jar.",
  question: "Where will Mara look for the key?",
  answer: "tin box",
};

const WITH_RULES = [
  "<rules>\n1. If a person leaves, then they miss the move to the jar.\n</rules>",
  "<think>\n1. Mara saw the **tin box** <b>first</b>.\n3. She\tleft\u200b the  hall. \r",
  "7. \u202eTheo used the jar.\n</think>\n<answer>jar</answer>",
].join("\n");

function region(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
}

test("the list is filtered, searched and walked by keyboard, and keeps its place", async ({
  app,
  page,
}) => {
  const rows = Array.from({ length: 300 }, (_, index) => ({
    ...ITEM,
    question: `Where will Mara look on day ${index + 1}?`,
    output: `<think>${index === 251 ? "A zebra passes." : "Mara left."}</think><answer>${index % 2 ? "jar" : "tin box"}</answer>`,
  }));
  await app.import("days.jsonl", rows);
  await app.serve();
  await page.goto(`${app.url}/traces`);

  await page.getByRole("checkbox", { name: "Wrong" }).check();
  await expect(page.getByText("150 traces")).toBeVisible();
  await expect(page).toHaveURL(/outcome=wrong/);
  await expect(page.getByRole("link", { name: /day 1\?/ })).toBeHidden();
  await expect(page.getByRole("link", { name: /day 2\?/ })).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.type("jj\n");
  await expect(page.getByText("2 of 150")).toBeVisible();
  await page.keyboard.type(`${"j".repeat(110)}kk`);
  // Each of these moves loads and draws a trace.
  await expect(page.getByText("110 of 150")).toBeVisible({ timeout: 90_000 });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/day 220\?/);

  await page.goBack();
  await expect(page.getByRole("link", { name: /day 220\?/ })).toBeInViewport();

  await page.keyboard.press("/");
  await expect(page.getByRole("searchbox")).toBeFocused();
  await page.keyboard.type("zebr");
  await expect(page.locator("mark")).toHaveText("zebra");
  await page.reload();
  await expect(page.getByText("1 trace", { exact: true })).toBeVisible();
  await page.getByRole("button", { name: "Clear all" }).click();
  await expect(page.getByText("300 traces")).toBeVisible();
});

test("a trace shows its text as written, and links to other runs", async ({ app, page }) => {
  const { runs } = await app.import("a.jsonl", [{ ...ITEM, output: WITH_RULES, model: "first" }]);
  await app.import("b.jsonl", [{ ...ITEM, output: "In the tin box.", model: "second" }]);
  await app.serve();
  await page.goto(`${app.url}/traces/${runs[0].id}-1`);

  await expect(region(page, "Steps").getByRole("button")).toHaveText(["1.", "3.", "7."]);
  await expect(region(page, "Steps")).toContainText("**tin box** <b>first</b>");
  const colourOf = (pane: string, name: string) =>
    region(page, pane)
      .getByText(name, { exact: true })
      .first()
      .evaluate((mention) => getComputedStyle(mention).backgroundColor);
  expect(await colourOf("Rules", "jar")).toBe(await colourOf("Story", "jar"));
  expect(await colourOf("Steps", "jar")).toBe(await colourOf("Story", "jar"));
  expect(await colourOf("Story", "tin box")).not.toBe(await colourOf("Story", "jar"));
  await expectAccessible(page);

  await page.keyboard.press("r");
  await expect(page).toHaveURL(/tab=raw/);
  await page.reload();
  const raw = region(page, "Raw output").locator("pre");
  for (const mark of ["→", "ZWSP", "CR", "RLO"]) {
    await expect(raw.locator(`[data-mark="${mark}"]`)).toBeVisible();
  }
  await raw.selectText();
  expect(await page.evaluate(() => String(getSelection()))).toBe(WITH_RULES);
  await page.getByRole("tab", { name: "Prompt" }).click();
  await expect(page.getByText("No prompt was recorded")).toBeVisible();

  await page.setViewportSize({ width: 390, height: 844 });
  await page.getByRole("link", { name: /second.*tin box.*Right/ }).click();
  await expect(page.getByRole("navigation", { name: "Breadcrumb" })).toContainText("second");
  await expect(region(page, "Rules")).toBeHidden();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});
