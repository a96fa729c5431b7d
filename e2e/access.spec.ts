import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import type { App } from "#lib/testing/app.ts";
import { runRows } from "#lib/testing/rows.ts";
import { ownersLink, WITH_SIGN_IN } from "#lib/testing/signed-in.ts";
import { expect, test } from "./harness.ts";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });
const heading = (page: Page, name: string) => page.getByRole("heading", { name });
const tabs = (page: Page) => page.getByRole("navigation", { name: "Pages" }).getByRole("link");
const open = (app: App, page: Page, link: string) => page.goto(app.url + new URL(link).pathname);

async function joinAs(page: Page, name: string) {
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
}

test("the owner signs in and invites a viewer, who can read but not label", async ({
  app,
  page,
  browser,
}) => {
  const { runs } = await app.import("a.jsonl", runRows("tracker"));
  await app.serve(WITH_SIGN_IN);
  await page.goto(`${app.url}/runs`);
  await expect(heading(page, "You need a link to come in")).toBeVisible();
  await open(app, page, await ownersLink(app));
  await button(page, /^Continue as/).click();
  await tabs(page).getByText("Access").click();
  await button(page, "Invite viewers").click();
  const link = await page.getByLabel("Invite link").inputValue();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  const guest = await browser.newPage();
  await open(app, guest, link);
  await joinAs(guest, "owner");
  await expect(guest.getByText("is taken")).toBeVisible();
  await joinAs(guest, "Vi");
  await expect(tabs(guest)).toHaveText([
    "Runs",
    "Traces",
    "Rules",
    "Datasets",
    "Annotate",
    "Training",
    "Tours",
  ]);
  await guest.goto(`${app.url}/traces/${runs[0].id}-1`);
  await expect(guest.getByText("As a viewer")).toBeVisible();
  await expect(button(guest, /Genuine|Note|Labelling as/)).toHaveCount(0);

  await button(page, "Revoke this invite").click();
  await button(page, "Revoke").click();
  await expect(page.getByText("Access ended")).toBeVisible();
  await guest.reload();
  await expect(heading(guest, "Your access has ended")).toBeVisible();
  await guest.close();
});

test("on loopback, a browser that joins is an annotator until it signs out", async ({
  app,
  page,
}) => {
  await app.import("a.jsonl", runRows("tracker"));
  await app.serve();
  const { createStudy, createInvite, revokeInvite } = app.source.workbench;
  const study = await createStudy({ name: "Pilot", filter: "", size: 2 });
  const invite = await createInvite({ role: "annotator", study: study.id });
  await page.goto(invite.url);
  await joinAs(page, "Ada");
  await expect(page).toHaveURL(new RegExp(`/annotate/${study.id}`));
  await page.goto(`${app.url}/runs`);
  await expect(heading(page, "You are signed in as Ada")).toBeVisible();
  await expect(tabs(page)).toHaveText(["Annotate"]);

  await revokeInvite(invite.id);
  await page.reload();
  await expect(heading(page, "Your access has ended")).toBeVisible();
  await button(page, "Sign out").click();
  await page.getByRole("dialog").getByRole("button", { name: "Sign out" }).click();
  await expect(tabs(page).getByText("Access")).toBeVisible();
});
