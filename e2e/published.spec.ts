import AxeBuilder from "@axe-core/playwright";
import { mirrorOf, runFixtures } from "#lib/server/published/testing/mirror.ts";
import { serveOnLoopback } from "#lib/testing/loopback-server.ts";
import { expect, test } from "./harness.ts";

test("a new user reads the terms, and the published runs open on before and after", async ({
  app,
  page,
}) => {
  const serveFiles = mirrorOf(runFixtures("hi-tom-runs"));
  let isSilent = true;
  let requests = 0;
  const mirror = await serveOnLoopback((request, response) => {
    requests += 1;
    if (!isSilent) serveFiles(request, response);
  });
  app.env = { TOMSCOPE_FETCH_MIRROR: mirror.url, no_proxy: "*" };
  await app.serve();

  await page.goto(`${app.url}/runs`);
  await page.getByRole("button", { name: "Get the published runs" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Apache-2.0");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(requests).toBe(0);

  await dialog.getByRole("button", { name: "Download 10 runs" }).click();
  await expect(dialog).toContainText("0 of 10 files");
  await page.reload();
  await dialog.getByRole("button", { name: "Stop" }).click();
  await expect(dialog).toContainText("Stopped. Nothing was stored.");

  isSilent = false;
  await dialog.getByRole("button", { name: "Download 10 runs" }).click();
  const card = page.getByRole("region", { name: "Before and after GRPO" });
  await expect(card.getByRole("rowheader")).toHaveCount(5, { timeout: 30_000 });
  await expect(dialog).toBeHidden();
});
