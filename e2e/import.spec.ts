import { mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import { confirmImport } from "./dropping.ts";
import { expect, test } from "./harness.ts";
import { expectAccessible } from "./sample-runs.ts";

const SEVERAL_JOBS = { timeout: 60_000 };

function table(said: string): string {
  return `tale,ask,said\nAda put a key in the tin.,Where is the key?,${said}\n`;
}

test("a folder is previewed and mapped, and nothing is stored until it is confirmed", async ({
  app,
  page,
}) => {
  mkdirSync(path.join(app.folder, "out"));
  for (const name of ["10", "2", "3"]) app.file(`out/${name}.csv`, table(`<think>tin ${name}`));
  app.file("out/README.md", "Notes");
  await app.serve();
  await page.goto(`${app.url}/runs`);
  await page.getByRole("button", { name: "Import" }).first().click();
  await page.getByLabel("a folder").setInputFiles(path.join(app.folder, "out"));

  const files = page.getByRole("list", { name: "Files" }).getByRole("listitem");
  await expect(files).toHaveText([/out\/2\.csv.*which column/, /out\/3\.csv/, /out\/10\.csv/]);
  await expect(page.getByText("1 left out")).toBeVisible();
  await page.getByLabel("Story", { exact: true }).selectOption("tale");
  await page.getByLabel("Question", { exact: true }).selectOption("ask");
  await page.getByLabel("Output", { exact: true }).selectOption("said");
  await page.getByRole("button", { name: "Apply to 2 files" }).click();
  await expect(files).toContainText(Array(3).fill("Run, 1 record"), SEVERAL_JOBS);
  await expect(files.first().getByRole("definition").last()).toHaveText("<think>tin 2");
  await expectAccessible(page);

  await page.reload();
  await page.getByLabel("Import out/3.csv").uncheck();
  expect(await app.source.workbench.listDatasets()).toEqual([]);

  await confirmImport(page, 2);
  await expect(files).toContainText(["Run 2, 1 trace", "Run, 1 record", "Run 10, 1 trace"]);
  await page.getByRole("button", { name: "Done" }).click();
  expect(await app.source.listRuns()).toMatchObject([{ name: "2" }, { name: "10" }]);
  await expect.poll(() => readdirSync(path.join(app.data, "waiting"))).toEqual([]);
});
