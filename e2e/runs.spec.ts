import { readFileSync } from "node:fs";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { confirmImport, drop, jsonLines } from "./dropping.ts";
import { expect, test } from "./harness.ts";
import { download, expectAccessible, guessed, ITEMS, reasoned } from "./sample-runs.ts";

const OUTPUTS = [...guessed("realist"), ...reasoned("tracker")];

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
  await expect(files.nth(0)).toContainText(/broken\.jsonl.*(Row|Line) 2/);
  await confirmImport(page, 2);
  await expect(files.nth(1)).toContainText("Run tracker, 8 traces");
  await expect(files.nth(2)).toContainText("Already imported");
  await expectAccessible(page);

  await page.getByRole("link", { name: "See the results" }).click();
  const names = page.getByRole("table", { name: "Runs" }).getByRole("rowheader");
  await expect(names).toHaveText(["tracker", "realist"]);
});

test("sorting lives in the address, and a mark opens exactly its traces", async ({ app, page }) => {
  await app.import("outputs.jsonl", [...guessed("realist-1B"), ...reasoned("tracker-7B")]);
  await app.serve();
  await page.goto(`${app.url}/runs`);
  const table = page.getByRole("table", { name: "Runs" });
  const names = table.getByRole("rowheader");
  await expect(names).toHaveText(["tracker-7B", "realist-1B"]);
  await expect(page.getByRole("group", { name: "Chart by Size" })).toBeInViewport({ ratio: 1 });

  const pageRequests: string[] = [];
  await page.route(/\/runs\?.*sort=/, (route) => {
    pageRequests.push(route.request().url());
    return route.continue();
  });
  await table.getByRole("button", { name: "Accuracy on beliefs" }).click();
  await expect(names).toHaveText(["realist-1B", "tracker-7B"]);
  expect(pageRequests).toEqual([]);
  await page.getByLabel("Shortcut that fails").selectOption("real-location");
  await page.reload();
  await expect(names).toHaveText(["realist-1B", "tracker-7B"]);

  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page);
  await page.setViewportSize({ width: 1440, height: 900 });

  const marks = [
    "realist-1B, depth 1. 0%: 0 of 4 right",
    "realist-1B, order 0. 100%: 4 of 4 right",
    "tracker-7B, genuine on belief questions where “Real location” fails. 100%: 4 of 4",
    "realist-1B, wrong answers that match “Real location”. 100%: 4 of 4",
    "realist-1B. Shortcut: 4 of 4",
  ];
  for (const name of marks) {
    await page.getByRole("link", { name }).press("Enter");
    await expect(page.getByRole("status").filter({ hasText: /^4 / })).toBeVisible();
    await page.goBack();
  }
});

test("a chart is saved as an SVG that stands alone, and a CSV that runs nothing", async ({
  app,
  page,
}) => {
  const name = "=1+1 <b>&";
  await app.import("outputs.jsonl", [...guessed(name), ...reasoned("tracker")]);
  await app.serve();
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`${app.url}/runs`);
  await page.getByRole("checkbox", { name: `Choose ${name}` }).check();

  const csv = await download(page, "Accuracy by depth as CSV");
  expect(csv).toContain('"run","depth","value","low95","high95","hits","n","stories"');
  expect(csv).toMatch(/"'=1\+1 <b>&","1",0,0,0\.\d+,0,4,4/);
  expect(csv).not.toContain("tracker");

  const svg = await download(page, "Accuracy by depth as SVG");
  expect(svg).not.toMatch(/var\(|class=|href=/);
  await page.goto(`data:image/svg+xml,${encodeURIComponent(svg)}`);
  for (const text of ["Accuracy by depth", "Best shortcut", name]) {
    await expect(page.locator("text", { hasText: text })).toBeVisible();
  }
  await expect(page.locator("svg > rect")).toHaveAttribute("fill", "rgb(255, 255, 255)");
});

test("what was not graded or not judged is not drawn as 0%, and the page says why", async ({
  app,
  page,
}) => {
  const prose = {
    story: "The tide of the argument turned, as it always did, on what Ada had meant to Ben.",
    question: "How does Ben feel about it?",
    output: "He has known her for years, and he is used to it. So he is hardly upset.",
  };
  await app.import("prose.jsonl", [prose]);
  await app.serve();
  await page.goto(`${app.url}/runs`);
  await expect(page.getByText("could not read most of these stories")).toBeVisible();
  await expect(page.getByRole("link", { name: "Not graded: 1 of 1" })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("0%");
});

test("the audits open their questions, and a convention changes no published answer", async ({
  app,
  page,
}) => {
  const [first, second, ...others] = ITEMS;
  await app.import("items.jsonl", [first, { ...second, answer: "box" }, ...others]);
  await app.serve();
  await page.goto(`${app.url}/datasets`);
  const questions = page.getByRole("list", { name: "Questions" }).getByRole("listitem");

  await page.getByRole("link", { name: "Real location, belief questions. 25%" }).click();
  await expect(questions).toHaveCount(3);
  await page.getByRole("link", { name: "It contradicts 1 of 8" }).click();
  await expect(questions).toHaveText([/for the key.*Published: box\s*Derived: ≠ jar/s]);
  await expectAccessible(page);

  await page.getByRole("link", { name: /^Linked with/ }).click();
  await page.reload();
  await expect(questions).toHaveText([/Where is the key/, /look for the key/]);

  await page.getByRole("combobox", { name: "Convention" }).selectOption("tomi");
  await expect(page.getByText("Containers are see-through")).toBeVisible({ timeout: 30_000 });
  await expect(questions.nth(1)).toContainText("Published: box");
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
  const exported = page.waitForEvent("download");
  await details.getByRole("link", { name: "Export as JSON Lines" }).click();
  const lines = readFileSync(await (await exported).path(), "utf8")
    .trim()
    .split("\n");
  const questions = lines.map((line) => JSON.parse(line).question);
  expect(questions).toEqual(ITEMS.slice(0, 6).map((item) => item.question));
});
