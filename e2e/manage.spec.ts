import { text } from "node:stream/consumers";
import { runRows } from "#lib/testing/rows.ts";
import { expect, test } from "./harness.ts";

test("a run is renamed, archived, and deleted only with the labels that were shown", async ({
  app,
  page,
}) => {
  const { runs } = await app.import("a.jsonl", [...runRows("tracker"), ...runRows("guesser")]);
  await app.serve();
  const label = (place: number, annotator: string) =>
    app.source.workbench.putLabel(`${runs[0].id}-${place}`, { label: "gap", annotator });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await label(1, "Ada");

  await page.goto(`${app.url}/runs`);
  await button("Details of tracker").click();
  await button("Rename").click();
  await page.getByRole("textbox", { name: "Name" }).fill("<b>Best</b>");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "<b>Best</b>" })).toBeVisible();
  await button("Archive").click();
  await expect(button("Restore")).toBeVisible();
  await button("Close").click();
  await expect(button("Details of guesser")).toBeVisible();
  await expect(button("Details of <b>Best</b>")).toBeHidden();

  await button("Export all").click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: /Archive of everything/ }).click();
  expect(await text(await (await downloading).createReadStream())).toContain("<b>Best</b>");

  await page.getByRole("checkbox", { name: "Show archived (1)" }).click();
  await button("Details of <b>Best</b>").click();
  await button("Delete").click();
  await expect(button("Delete run")).toBeDisabled();
  await page.getByRole("checkbox", { name: "Delete 1 label by 1 person for good" }).check();
  await label(2, "Bo");
  await button("Delete run").click();
  await expect(page.getByText("The labels have changed")).toBeVisible();
  await page.getByRole("checkbox", { name: "Delete 2 labels by 2 people for good" }).check();
  await button("Delete run").click();

  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(button("Details of <b>Best</b>")).toBeHidden();
  expect(await app.source.listRuns()).toMatchObject([{ name: "guesser" }]);
});
