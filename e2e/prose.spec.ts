import { KILN_EVENTS, KILN_ROW, PICNIC } from "#lib/testing/prose-rows.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { expect, test } from "./harness.ts";
import { expectAccessible } from "./sample-runs.ts";

async function serveWithEndpoint(app, reply: string) {
  const endpoint = await scriptedEndpoint();
  endpoint.replyTo = () => reply;
  await app.serve();
  const body = JSON.stringify({ name: "lab", url: endpoint.url });
  await fetch(`${app.url}/api/v1/endpoints`, { method: "POST", body });
}

async function chooseModel(form) {
  await form.getByLabel("Runs on").selectOption("lab");
  await form.getByLabel("Model", { exact: true }).fill("helper");
}

test("a model proposes events, a person corrects them, and the checks follow", async ({
  app,
  page,
}) => {
  const { runs } = await app.import("kiln.jsonl", [KILN_ROW]);
  await serveWithEndpoint(app, KILN_EVENTS.replace("miss", "notice"));
  await page.goto(`${app.url}/traces/${runs[0].id}-1`);
  await page.getByRole("button", { name: "Add events" }).click();
  const dialog = page.getByRole("dialog");
  await chooseModel(dialog);
  await dialog.getByRole("button", { name: "Propose events" }).click();
  await expect(dialog).toContainText("Proposed by helper. Nobody has checked them.");
  await expect(dialog.getByRole("status")).toContainText("the kiln is cold");
  await expectAccessible(page);

  await dialog.getByLabel("Event 1 of sentence 4: kind").selectOption("miss");
  await expect(dialog.getByRole("status")).toContainText("the kiln is hot");
  page.once("dialog", (question) => question.dismiss());
  await page.keyboard.press("Escape");
  await dialog.getByRole("button", { name: "Save as edited" }).click();
  await expect(page.getByRole("button", { name: "Events: Edited" })).toBeVisible();
  await expect(page.getByText("rightly tracks what was perceived")).toBeVisible();
});

test("a conversation shows who hears each turn and why, and can be corrected", async ({
  app,
  page,
}) => {
  const row = { story: PICNIC, question: "Does Mina know of the kayak?", output: "No." };
  const { runs } = await app.import("talk.jsonl", [row]);
  await app.serve();
  await page.goto(`${app.url}/traces/${runs[0].id}-1`);
  const withoutMina = page.getByRole("img", { name: "Heard by Ravi, Ilse", exact: true });
  await expect(withoutMina).toHaveCount(3);
  await expect(page.getByText("Cue: “Sorry, I have to go and move my car.”")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Events: Parsed" }).click();
  await page.getByRole("button", { name: "Remove: Event 1 of turn 5" }).click();
  await page.getByRole("button", { name: "Add an event at turn 4" }).click();
  await page.getByRole("button", { name: "Save as edited" }).click();
  await expect(withoutMina).toHaveCount(4);
  await expect(page.getByRole("button", { name: "Events: Edited" })).toBeVisible();
});

test("a judge's label is shown as a model's, with its agreement", async ({ app, page }) => {
  const { runs } = await app.import("kiln.jsonl", [KILN_ROW]);
  await serveWithEndpoint(app, "<reason>It tracks Ines.</reason><label>genuine</label>");
  await page.goto(`${app.url}/runs`);
  await page.getByRole("button", { name: "Details of reader" }).click();
  const judge = page.getByRole("region", { name: "Model judge" });
  await judge.getByText("Have a model judge").click();
  await chooseModel(judge);
  await judge.getByRole("button", { name: "Judge", exact: true }).click();
  await expect(judge).toContainText("Not measured");
  await expectAccessible(page);

  await page.goto(`${app.url}/traces/${runs[0].id}-1`);
  await expect(page.getByText("Model-labelled: Genuine")).toBeVisible();
  await page.keyboard.press("2");
  await expect(page.getByText(/It agrees with 0% .* of 1 label.*in view for 1/)).toBeVisible();
});
