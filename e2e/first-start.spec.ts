import type { Page } from "@playwright/test";
import { runRows } from "#lib/testing/rows.ts";
import { confirmImport, drop, jsonLines } from "./dropping.ts";
import { expect, test } from "./harness.ts";

function recordHosts(page: Page): Set<string> {
  const hosts = new Set<string>();
  page.on("request", (request) => hosts.add(new URL(request.url()).host));
  return hosts;
}

test("the first start has a tour and a training, asks no other host, and can be emptied", async ({
  app,
  page,
}) => {
  const hosts = recordHosts(page);
  await app.serve([]);
  await page.goto(app.url);
  await expect(page.getByText("The demo runs are real, recorded model outputs")).toBeVisible();
  const chart = page.getByRole("region", { name: "Accuracy on beliefs" }).locator("svg text");
  await expect(chart.filter({ hasText: "135M" })).toHaveText(
    "SmolLM2-135M-Instruct · GRPO, rules · step 20 · rules",
  );

  await page.getByRole("link", { name: "Take the tour" }).click();
  const skipTo = (phase: string) =>
    page.getByRole("navigation", { name: "Presenting" }).getByRole("button", { name: phase });
  for (const verdict of ["Genuine", "Shortcut", "Knows but does not act"]) {
    await skipTo("Verdict").click();
    await expect(page.getByRole("region", { name: "Verdict" })).toContainText(verdict);
    await page.keyboard.press("PageDown");
  }
  await skipTo("Counterexample").click();
  await expect(page.getByRole("region", { name: "Counterexample" })).toContainText("Here it fails");
  await page.keyboard.press("PageDown");
  await expect(page.getByText("The family fails")).toBeVisible();

  await page.goto(`${app.url}/traces`);
  const firstTrace = page.getByRole("link", { name: /^Where/ }).first();
  await expect(firstTrace).toContainText("SmolLM2-1.7B-Instruct · rules");

  await page.goto(`${app.url}/training`);
  await page
    .getByRole("link", { name: /GRPO, rules/ })
    .first()
    .click();
  await expect(page.getByText("comes without its weights")).toBeVisible();
  await expect(page.getByRole("list", { name: "Rollouts" })).toBeVisible();
  expect([...hosts]).toEqual([new URL(app.url).host]);

  await page.goto(`${app.url}/runs`);
  await page.getByRole("button", { name: "Remove the demo" }).click();
  await page.getByRole("button", { name: "Delete demo" }).click();
  await expect(page.getByText("No runs yet")).toBeVisible();
});

test("a label on a dropped file is still there after the server is killed", async ({
  app,
  page,
}) => {
  await app.serve();
  await page.goto(`${app.url}/runs`);
  await drop(page, { "mine.jsonl": jsonLines(runRows("tracker")) });
  await confirmImport(page, 1);

  await page
    .getByRole("dialog")
    .getByRole("link", { name: /tracker/ })
    .click();
  await page.getByRole("link", { name: /Where will Nadia look/ }).click();
  await expect(page.getByText("1 of 3")).toBeVisible();
  await page.keyboard.press("1");
  const saved = page.getByRole("button", { name: "Genuine, saved", exact: true });
  await expect(saved).toBeVisible();

  await app.killServer();
  await page.evaluate(() => localStorage.clear());
  await app.serve();
  await page.reload();
  await expect(saved).toBeVisible();
  const [first] = await app.records("export");
  expect(first.labels).toMatchObject([{ label: "genuine", annotator: expect.any(String) }]);
});
