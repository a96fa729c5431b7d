import { collapsingTraining, generatedDataset } from "#lib/testing/scripted-trainer.ts";
import { expect, test } from "./harness.ts";
import { download, expectAccessible } from "./sample-runs.ts";

test("a training is watched to its collapse, sent to a study, and gone on from", async ({
  app,
  page,
}) => {
  const dataset = await generatedDataset(app);
  await app.serve();
  await page.goto(`${app.url}/training`);
  await expect(page.getByText("Nothing has been trained yet")).toBeVisible();

  const id = await collapsingTraining(app.source.workbench, { dataset, name: "<b>mine</b>" });
  await page.getByRole("link", { name: /<b>mine<\/b>/ }).click();
  await expect(page.getByText("Reasoning collapse, from step 9.")).toBeVisible();
  await expect(page.getByText(/no longer an independent measure/)).toBeVisible();
  expect(await download(page, "Groups with no spread as CSV")).toContain('"Rollouts",1,0.5');

  const chart = page.getByRole("region", { name: "Groups with no spread" }).getByTestId("steps");
  await chart.click({ position: { x: (await chart.boundingBox()).width / 4, y: 20 } });
  await expect(page).toHaveURL(/step=3/);
  const rollouts = page.getByRole("list", { name: "Rollouts" }).getByRole("listitem");
  await expect(rollouts.getByRole("heading")).toHaveText([/\+1\.50/, /−0\.50/, /−0\.50/, /−0\.50/]);
  await expect(rollouts.last()).toContainText("<answer> <script>x</answer>");
  const answers = page.getByRole("list", { name: "Answers by step" }).getByRole("listitem");
  await expect(answers).toContainText([/Step 0\s*Wrong/, /Step 12\s*Right/]);
  await expectAccessible(page);

  await rollouts.first().getByRole("link", { name: "Open trace" }).click();
  await expect(page).toHaveURL(new RegExp(`/traces/${id}-3-2`));
  await expect(page.getByText(/no longer an independent measure/)).toBeVisible();
  await page.goBack();
  await page.getByRole("link", { name: "Send this step to a study" }).click();
  await expect(page).toHaveURL(new RegExp(`/studies/new\\?.*run=${id}`));
  await expect(page).toHaveURL(/meta\.step=3/);

  await page.goto(`${app.url}/training`);
  await page.getByRole("button", { name: "New training" }).click();
  await page.getByLabel("Start from").selectOption(id);
  await page.getByLabel("Reward", { exact: true }).selectOption("outcome");
  await page.getByLabel("Runs on").selectOption("elsewhere");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Start training" }).click();
  await expect(page.getByText(`tomscope train --url ${app.url} --resume`)).toBeVisible();
  const [, next] = await app.source.workbench.listTrainings();
  expect(next.settings).toMatchObject({
    warmStart: id,
    method: "grpo",
    strategy: "think",
    preset: "outcome",
    checkerWasReward: true,
  });
});
