import { ITEMS } from "#lib/testing/rows.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { expect, test } from "./harness.ts";
import { expectAccessible } from "./sample-runs.ts";

test("bayes draws a real model's posterior, sentence by sentence", async ({ app, page }) => {
  test.skip(!hasTestModel, "Needs real weights.");
  await app.import("items.jsonl", [{ ...ITEMS[0], choices: ["green_basket", "tin_box"] }]);
  await app.serve();
  await page.goto(`${app.url}/runs`);
  await page.getByRole("button", { name: "New run" }).click();
  const strategy = page.getByRole("radio", { name: /^Weigh candidate beliefs/ });
  await page.getByLabel("Model", { exact: true }).fill(TEST_MODEL);
  await expect(strategy).toBeHidden();
  await page.getByRole("button", { name: /^More/ }).click();
  await strategy.check();
  await page.getByRole("button", { name: "Start run" }).click();

  const stored = async () => (await (await fetch(`${app.url}/api/v1/traces`)).json()).items;
  await expect.poll(stored, { timeout: 90_000 }).toHaveLength(1);
  await page.goto(`${app.url}/traces/${(await stored())[0].id}`);
  await expect(page.getByRole("img", { name: /^green_basket: .*%, tin_box: / })).toHaveCount(4);
  await expectAccessible(page);
});

test("matches of Decrypto are scored in one chart, and their moves are traces", async ({
  app,
  page,
}) => {
  const endpoint = await scriptedEndpoint();
  endpoint.replyTo = (prompt) => {
    const answer = prompt.includes("four words") ? "qq, xx, zz, jj" : "1-2-3";
    return `<answer>${prompt.includes("three hints") ? "qq, xx, zz" : answer}</answer>`;
  };
  await app.import("items.jsonl", ITEMS);
  await app.serve();
  const body = JSON.stringify({ name: "lab", url: endpoint.url });
  await fetch(`${app.url}/api/v1/endpoints`, { method: "POST", body });
  await page.goto(`${app.url}/runs`);
  await page.getByRole("button", { name: "New run" }).click();
  await page.getByRole("button", { name: "play Decrypto" }).click();
  for (const name of ["Encoder", "Decoder", "Interceptor"]) {
    const seat = page.getByRole("group", { name });
    await seat.getByLabel(name).selectOption("model");
    await seat.getByLabel("Runs on").selectOption("lab");
    await seat.getByLabel("Model", { exact: true }).fill("player");
  }
  await page.getByLabel("Games").fill("1");
  await expectAccessible(page);
  const started = page.waitForRequest("**/decrypto");
  await page.getByRole("button", { name: "Play", exact: true }).click();

  const score = page.getByRole("link", { name: /False belief, strong\. 100%/ });
  await expect(score).toBeVisible({ timeout: 60_000 });
  await expectAccessible(page);

  const data = { ...(await started).postDataJSON(), name: "rematch" };
  await page.request.post(`${app.url}/api/v1/decrypto`, { data });
  await page.reload();
  await expect(score).toHaveCount(2, { timeout: 60_000 });
  await score.first().click();
  await page
    .getByRole("link", { name: /second interceptor/ })
    .first()
    .click();
  await expect(page.getByText("A second interceptor has seen only the hints.")).toBeVisible();
});
