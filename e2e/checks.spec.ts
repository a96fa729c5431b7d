import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./harness.ts";

const STORY = [
  "Mara, Theo, Ines and Kofi entered the kitchen.",
  "Mara put the key in the tin box.",
  ...Array.from({ length: 30 }, () => "Kofi likes the pear."),
  "Mara left the kitchen.",
  "Theo moved the key to the jar.",
  "Mara entered the kitchen.",
].join("\n");

/** Written for the tests: no model produced it. */
const ROW = {
  story: STORY,
  question: "Where will Mara look for the key?",
  answer: "tin box",
  output: [
    "<rules>\nIf a person leaves, then they learn nothing more.\n</rules>\n<think>",
    "Let me work this out.",
    "Mara put the key in the tin box.",
    "Mara saw Theo move the key to the jar.",
    "So Mara thinks the key is in the jar.",
    "</think>\n<answer>jar</answer>",
  ].join("\n"),
};

function region(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

function answer(page: Page, title: string): Locator {
  return page.locator(`dt:text-is("${title}") + dd`);
}

async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
}

test("steps are marked against the story, and a choice lights its partners", async ({
  app,
  page,
}) => {
  const { runs } = await app.import("a.jsonl", [ROW]);
  await app.serve();
  await page.goto(`${app.url}/traces/${runs[0].id}-1`);

  const steps = region(page, "Steps").getByRole("listitem");
  await expect(answer(page, "Checker suggests")).toContainText("Mistaken");
  for (const [index, name] of [
    "Not checked",
    "True of the story",
    "False of the story",
  ].entries()) {
    await expect(steps.nth(index).getByRole("img").first()).toHaveAccessibleName(name);
  }
  await expect(steps.filter({ hasText: "First error." })).toContainText("Mara saw Theo");
  await expect(button(page, "Sentence 34")).not.toBeInViewport();

  await answer(page, "Checker suggests")
    .getByRole("button", { name: /step 3/i })
    .click();
  await expect(button(page, "Sentence 34, linked")).toBeInViewport();
  await expectAccessible(page);
  await page.keyboard.press("ArrowLeft");
  await expect(page).toHaveURL(/rule=1/);
  await page.reload();
  await expect(page.getByRole("button", { name: /linked$/ })).toHaveText(["33"]);
  await expect(button(page, "Sentence 33, linked")).toBeInViewport();

  await page.getByText("What shortcuts would answer").click();
  const followed = region(page, "What shortcuts would answer").locator("dl > div").first();
  await expect(followed).toContainText(/jar= model's answer.*Real location/);
});

test("lanes are added on request, kept in the address, and fit a phone", async ({ app, page }) => {
  const { runs } = await app.import("a.jsonl", [ROW]);
  await app.serve();
  await page.goto(`${app.url}/traces/${runs[0].id}-1`);
  const heads = page.getByRole("columnheader");
  await expect(heads).toHaveText(["Sentence", "Real", "Mara thinks"]);

  for (const name of ["Add a lane", "Mara", "Theo", "Add lane", "Show 3 others"]) {
    await button(page, name).click();
  }
  await expect(page).toHaveURL(/lane=Mara%2CTheo&people=all/);
  await page.setViewportSize({ width: 390, height: 844 });
  await page.reload();
  await expect(heads.nth(3)).toHaveText("Mara thinks Theo thinks");
  const missed = "tin box, false belief, out of the room";
  await expect(page.getByRole("row", { name: /^34/ }).getByRole("cell")).toHaveText([
    "jar",
    missed,
    missed,
    "jar",
    "jar",
    "jar",
  ]);
  const story = region(page, "Sentences");
  expect(await story.evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0);
  await expectAccessible(page);

  await button(page, "Remove the lane: Mara thinks Theo thinks").click();
  await expect(heads).toHaveCount(6);
});

test("another convention is tried in the view, then set for the dataset", async ({ app, page }) => {
  const fact = { ...ROW, question: "Where is the key really?", answer: null };
  const { runs } = await app.import("a.jsonl", [ROW, fact]);
  const id = `${runs[0].id}-1`;
  await app.serve();
  await page.goto(`${app.url}/traces/${id}`);

  await button(page, "Convention: Everyday").click();
  let releaseChecker = () => {};
  const released = new Promise<void>((resolve) => {
    releaseChecker = resolve;
  });
  await page.route("**/*.js", (route) => released.then(() => route.continue()));
  await page.getByRole("radio", { name: "ToMi", exact: true }).check();
  releaseChecker();
  await expect(page.getByRole("dialog")).toContainText("Containers are see-through");
  await expectAccessible(page);
  await expect(page).toHaveURL(/convention=tomi/);
  await page.reload();
  const notice = page.getByText("It is stored under Everyday, where the story gives tin box");
  await expect(notice).toBeVisible();
  await expect(answer(page, "Given answer")).toHaveText("tin box");
  await expect(answer(page, "The story gives")).toContainText("jar");
  expect((await app.source.getTrace(id)).convention).toBe("everyday");

  await button(page, "Convention: ToMi").click();
  await button(page, "Use ToMi for the whole dataset").click();
  await expect(page).not.toHaveURL(/convention=/, { timeout: 30_000 });
  await button(page, "Close").click();
  await expect(notice).toBeHidden();
  await expect(answer(page, "The story gives")).toContainText("jar");
  expect(await app.source.getTrace(id)).toMatchObject({ convention: "tomi", answer: "tin box" });

  await button(page, "1 linked question").click();
  await page.getByRole("link", { name: /Where is the key really/ }).click();
  await expect(answer(page, "True answer, derived")).toHaveText("jar");
});
