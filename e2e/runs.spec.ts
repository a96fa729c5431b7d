import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { expect, test } from "./harness.ts";

const THINGS = ["key", "coin", "ring", "map"];

/** Four stories, each asked about at order 0 and order 1. */
const ITEMS = THINGS.flatMap((thing) => {
  const story = `Ada put the ${thing} in the jar. Ada left. Ben moved the ${thing} to the box.`;
  return [
    { story, question: `Where is the ${thing}?`, answer: "box", order: 0 },
    { story, question: `Where will Ada look for the ${thing}?`, answer: "jar", order: 1 },
  ];
});

const OUTPUTS = ITEMS.flatMap((item) => [
  { ...item, model: "realist", output: "<answer>box</answer>" },
  { ...item, model: "tracker", output: `<answer>${item.answer}</answer>` },
]);

function jsonLines(rows: object[]): string {
  return rows.map((row) => JSON.stringify(row)).join("\n");
}

async function drop(page: Page, files: Record<string, string>): Promise<void> {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

async function expectAccessible(page: Page): Promise<void> {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

test("dropped files become runs, and a bad one names its row and stores nothing", async ({
  app,
  page,
}) => {
  await app.serve();
  await page.goto(app.url);
  await expect(page.getByText("Drop a file of model outputs")).toBeVisible();

  await drop(page, {
    "broken.jsonl": `${jsonLines([{ ...OUTPUTS[0], model: "lost" }])}\n{"story": `,
    "good.jsonl": jsonLines(OUTPUTS),
    "again.jsonl": jsonLines(OUTPUTS),
  });
  const files = page.getByRole("list", { name: "Files" }).getByRole("listitem");
  await expect(files.nth(0).getByRole("alert")).toContainText(/broken\.jsonl, (row|line) 2/);
  await expect(files.nth(1)).toContainText("Run tracker, 8 traces");
  await expect(files.nth(2)).toContainText("Already imported");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Done" }).click();
  const names = page.getByRole("table", { name: "Runs" }).getByRole("rowheader");
  await expect(names).toHaveText(["tracker", "realist"]);
});

test("sorting lives in the address, and a mark opens exactly its traces", async ({ app, page }) => {
  await app.import("outputs.jsonl", OUTPUTS);
  await app.serve();
  await page.goto(`${app.url}/runs`);
  const names = page.getByRole("table", { name: "Runs" }).getByRole("rowheader");
  await expect(names).toHaveText(["tracker", "realist"]);

  const pageRequests: string[] = [];
  await page.route(/\/runs\?.*sort=/, (route) => {
    pageRequests.push(route.request().url());
    return route.continue();
  });
  await page.getByRole("button", { name: "Accuracy" }).click();
  await expect(names).toHaveText(["realist", "tracker"]);
  expect(pageRequests).toEqual([]);
  await page.reload();
  await expect(names).toHaveText(["realist", "tracker"]);

  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page);
  await page.setViewportSize({ width: 1440, height: 900 });

  const chart = page.getByRole("group", { name: "Chart by Order" });
  await chart.getByRole("link", { name: "realist, order 1. 0%: 0 of 4 right" }).press("Enter");
  await expect(page).toHaveURL(/\/traces\?run=.+&meta\.order=1$/);
  await expect(page.getByRole("status").filter({ hasText: /^4 / })).toBeVisible();
});

test("a run with no true answers is not drawn as 0%", async ({ app, page }) => {
  const ungraded = OUTPUTS.map(({ answer: _answer, ...row }) => row);
  await app.import("ungraded.jsonl", ungraded);
  await app.serve();
  await page.goto(`${app.url}/runs`);
  await expect(page.getByRole("link", { name: "Not graded: 8 of 8" })).toHaveCount(2);
  await expect(page.getByRole("main")).not.toContainText("0%");
});

test("an endpoint keeps a variable's name, and refuses a key", async ({ app, page }) => {
  app.env = { LOCAL_KEY: "not-for-browsers" };
  await app.import("items.jsonl", ITEMS);
  await app.serve();
  await page.goto(`${app.url}/runs`);
  await page.getByRole("button", { name: "New run" }).click();
  await page.getByRole("button", { name: "Endpoints" }).click();
  await page.getByLabel("Name", { exact: true }).fill("local");
  await page.getByLabel("Address").fill(`${app.url}/v1`);

  await page.getByLabel("Environment variable").fill("sk-a-key-by-mistake");
  await page.getByRole("button", { name: "Add endpoint" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("not the key itself");

  await page.getByLabel("Environment variable").fill("LOCAL_KEY");
  await page.getByRole("button", { name: "Add endpoint" }).click();
  await expect(page.getByText("LOCAL_KEY is set.")).toBeVisible();
  await expect(page.getByLabel("Runs on")).toHaveValue("local");

  await page.getByRole("button", { name: "Remove local" }).click();
  await expect(page.getByLabel("Runs on")).toHaveValue("");
  expect(await app.source.listRuns()).toEqual([]);
});

test("a real model's run is started, stopped, resumed and exported", async ({ app, page }) => {
  test.skip(!hasTestModel, "The test model has not been built.");
  await app.import("items.jsonl", ITEMS);
  await app.serve();
  await page.goto(`${app.url}/datasets`);
  await page.getByText("Where will Ada look for the key?").click();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Run a model on it" }).click();
  await page.getByLabel("Model", { exact: true }).fill(TEST_MODEL);
  await page.getByLabel("Limit").fill("6");
  await page.getByRole("radio", { name: "Direct" }).check();
  await page.getByText("Sampling and device").click();
  await page.getByLabel("Max tokens").fill("6");
  await page.getByLabel("Seed").fill("7");
  await page.getByLabel("Device").selectOption("cpu");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Start run" }).click();

  const unfinished = page.getByRole("region", { name: /^Unfinished/ });
  await unfinished.getByRole("button", { name: "Stop" }).click();
  await expect(unfinished).toContainText(/Stopped with \d of 6 traces stored/);
  await unfinished.getByRole("button", { name: "Resume" }).click();
  await expect(unfinished).toBeHidden({ timeout: 120_000 });

  await page.getByRole("button", { name: /^Details of/ }).click();
  const details = page.getByRole("dialog");
  await expect(details).toContainText(/Ran on\s*CPU.*up to 6 tokens\s*Seed\s*7/);
  const download = page.waitForEvent("download");
  await details.getByRole("link", { name: "Export as JSON Lines" }).click();
  const lines = readFileSync(await (await download).path(), "utf8")
    .trim()
    .split("\n");
  const questions = lines.map((line) => JSON.parse(line).question);
  expect(questions).toEqual(ITEMS.slice(0, 6).map((item) => item.question));
});
