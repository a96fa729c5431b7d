import AxeBuilder from "@axe-core/playwright";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { expect, test } from "./harness.ts";

test.beforeEach(async ({ app, page }) => {
  await app.serve();
  await page.goto(`${app.url}/playground`);
});

test("a real model's reply streams into the panes, and can be stopped", async ({ page }) => {
  test.skip(!hasTestModel, "The test model has not been built.");
  const reply = page.getByRole("region", { name: "Reply" });
  const rules = reply.getByRole("region", { name: "Rules", exact: true });
  const status = reply.getByRole("status").first();
  await page.getByLabel("Model", { exact: true }).fill(TEST_MODEL);
  await page.getByText("Sampling and device").click();
  await page.getByLabel("Device").selectOption("cpu");
  await page.getByLabel("Question").press("Control+Enter");

  // The Rules pane appears only once the text so far has been read as a rule.
  await expect(rules).toBeVisible({ timeout: 90_000 });
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(status).toHaveText("Stopped before the end");
  await expect(rules).toBeVisible();

  await page.getByRole("radio", { name: "Direct" }).check();
  await page.getByLabel("Max tokens").fill("8");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(status).toHaveText("Finished", { timeout: 90_000 });
  await expect(reply).toContainText("on CPU");
  await expect(reply).toContainText(/True answer\s*toolbox/);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("a model that cannot load says why, and the draft survives a reload", async ({
  app,
  page,
}) => {
  const story = page.getByRole("textbox", { name: "Story" });
  await story.fill("Ada hid the <b>key</b>.");
  await page.getByLabel("Model", { exact: true }).fill(app.folder);
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/config\.json|ONNX/);

  await page.reload();
  await expect(story).toHaveValue("Ada hid the <b>key</b>.");
  await expect(page.getByLabel("Model", { exact: true })).toHaveValue(app.folder);
});
