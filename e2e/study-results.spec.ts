import { AxeBuilder } from "@axe-core/playwright";
import type { LabelValue } from "#lib/schema/label.ts";
import { type Caller, serveWithSignIn } from "#lib/testing/signed-in.ts";
import { studyRows } from "#lib/testing/study-rows.ts";
import { expect, test } from "./harness.ts";

/** The first label is for the traces that wrote rules, and the second for the others. */
async function labelAll({ workbench }: Caller, study: string, labels: [LabelValue, LabelValue]) {
  for (const { id, trace } of (await workbench.fillQueue(study, 5)).held) {
    const label = labels[trace.rules.length > 0 ? 0 : 1];
    await workbench.labelAssignment(id, { label, note: `<b>Plainly</b> ${label}` });
  }
}

test("the owner rules on disputes by keyboard, and the rates follow", async ({ app, page }) => {
  await app.import("runs.jsonl", studyRows(2));
  const owner = await serveWithSignIn(app);
  const { id } = await owner.workbench.createStudy({ name: "P", filter: "asks=belief", size: 4 });
  const invite = (name: string) => owner.invite(name, { role: "annotator", study: id });
  await labelAll(await invite("Ana"), id, ["genuine", "shortcut"]);
  await labelAll(await invite("Bo"), id, ["genuine", "unclear"]);
  await page.context().addCookies(owner.cookies);
  await page.route("**/ruling", (route) => route.abort(), { times: 1 });

  await page.goto(`${app.url}/studies/${id}/results`);
  const guesser = page.getByRole("region", { name: "Shortcut rate" }).getByLabel(/^Wombat/);
  await expect(guesser).toContainText("50%");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await page.getByRole("link", { name: "Adjudicate 2" }).click();
  const columns = page.getByRole("list", { name: "Labels" }).getByRole("listitem");
  await expect(columns).toContainText(["<b>Plainly</b> shortcut", "Unclear", "Unsettled"]);
  await expect(page.getByRole("main")).not.toContainText("Wombat");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await page.keyboard.press("2");
  await expect(page.getByText("Not saved.")).toBeVisible();
  await expect(page.getByText("1 of 2, 2 without a ruling")).toBeVisible();
  await page.keyboard.press("2");
  await expect(page.getByText("2 of 2, 1 without a ruling")).toBeVisible();
  await page.keyboard.press("n");
  await page.getByLabel("Your note").fill("A placeholder.");
  await page.keyboard.press("Enter");
  await page.keyboard.press("2");
  await expect(columns.last()).toContainText(/Shortcut.*Ruled.*A placeholder/);

  await page.getByRole("link", { name: "See the results" }).click();
  await expect(guesser).toContainText("100%");
  await page.getByRole("link", { name: "2 traces. One person: Genuine" }).click();
  await expect(columns).toContainText(["Genuine", "Genuine", "Unanimous"]);
});
