import { readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { hasSharedData, sharedFiles } from "#lib/testing/shared-data.ts";
import { confirmImport, drop } from "../dropping.ts";
import { expect, test } from "../harness.ts";
import { download, expectAccessible } from "../sample-runs.ts";

const SMALLEST = "Qwen2.5-0.5B-Instruct · GRPO step 800";
const MOST_GENUINE = "Qwen2.5-7B-Instruct-1M · GRPO step 800";

test("a researcher finds which published runs fake it, and saves a figure with intervals", async ({
  app,
  page,
}) => {
  test.skip(!hasSharedData, "The published Hi-ToM runs are not in ../shared/data.");
  await app.serve();
  await page.goto(app.url);
  const faking = page.getByRole("region", { name: "Right without tracking beliefs" });
  const figure = page.getByRole("region", { name: "Shortcuts by run" });

  await test.step("drop the 14 runs", async () => {
    const files = sharedFiles("traces-hitom-").map((file) => [
      path.basename(file),
      readFileSync(file, "utf8"),
    ]);
    await drop(page, Object.fromEntries(files));
    await confirmImport(page, 14);
    await page.getByRole("link", { name: "See the results" }).click({ timeout: 90_000 });
    await expect(page.getByRole("link", { name: "Hi-ToM 14 runs" })).toBeVisible();
  });

  await test.step("the two smallest trained models fake it, by the first exit", async () => {
    await expect(faking).toBeInViewport({ ratio: 1 });
    await expect(faking.getByRole("listitem")).toHaveText([
      /^Qwen2.5-1.5B-Instruct · GRPO step 800 gets 82% .* 100% .* “First exit” gives 86%/,
      /^Qwen2.5-0.5B-Instruct · GRPO step 800 gets 76% .* 100% .* “First exit” gives 83%/,
    ]);
    await faking.getByRole("link", { name: `${SMALLEST}, reasoning that is a shortcut` }).click();
    await expect(page.getByRole("status").filter({ hasText: /^72 / })).toBeVisible();
    await page
      .getByRole("link", { name: /reasoning process here/ })
      .first()
      .click();
    await expect(page.getByText("The reasoning is a placeholder.")).toBeVisible();
    await page.getByRole("link", { name: "Runs", exact: true }).click();
  });

  await test.step("a shortcut fits only one run better than the truth does", async () => {
    await faking.getByRole("button", { name: "See every run's shortcut" }).click();
    await expect(figure).toBeInViewport({ ratio: 0.5 });
    await expect(figure.getByText("a better fit than the truth")).toHaveText([/Last exit/]);
    await expectAccessible(page);
  });

  await test.step("a link to the figure opens on it", async () => {
    await page.goto(`${app.url}/runs?chart=shortcuts-by-run`);
    await expect(figure).toBeInViewport({ ratio: 1 });
  });

  await test.step("save the figure", async () => {
    const csv = await download(page, "Shortcuts by run as CSV");
    const rows: Record<string, unknown>[] = parse(csv, { bom: true, columns: true, cast: true });
    const shareOf = (run: string) =>
      rows.find((row) => row.run === run && row.measure === "shortcutShare");
    expect(shareOf(SMALLEST)).toMatchObject({ hits: 72, n: 72, stories: 18, high95: 1 });
    expect(shareOf(SMALLEST)?.low95).toBeCloseTo(0.8, 2);
    expect(shareOf(MOST_GENUINE)?.high95).toBeLessThan(0.1);

    const saving = page.waitForEvent("download");
    await figure.getByRole("button", { name: "Shortcuts by run as PNG" }).click();
    const png = await saving;
    expect(png.suggestedFilename()).toBe("shortcuts-by-run-hi-tom.png");
    const pixelsWide = readFileSync(await png.path()).readUInt32BE(16);
    expect(pixelsWide).toBeGreaterThan(3000);

    const svg = await download(page, "Shortcuts by run as SVG");
    await page.goto(`data:image/svg+xml,${encodeURIComponent(svg)}`);
    await expect(page.locator("svg")).toContainText(/Hi-ToM.*95% intervals clustered by story/);
    await expect(page.locator("svg")).toContainText(
      `${SMALLEST}Closest: First exit76%60–88100%80–100`,
    );
    await expect(page.locator("circle")).toHaveCount(14 * 4);
  });
});
