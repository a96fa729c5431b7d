import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { exportModel } from "#lib/server/python/export-model.ts";
import type { App } from "#lib/testing/app.ts";
import { saveRandomModel } from "#lib/testing/random-model.ts";
import { runRows } from "#lib/testing/rows.ts";
import { hasTestModel, TEST_MODEL } from "#lib/testing/test-model.ts";
import { findBrowser } from "../scripts/find-browser.js";
import { expect, test } from "./harness.ts";
import { publish } from "./sharing.ts";

test.skip(!hasTestModel, "The test model has not been built.");
// Their browser is another, so they come last, when a worker would otherwise be idle.
test.describe.configure({ mode: "parallel" });
// The flag gives a machine without a GPU Chromium's software adapter.
test.use({ launchOptions: { executablePath: findBrowser(), args: ["--enable-unsafe-webgpu"] } });

const STORY = "Ada put the key in the jar. Ada left. Bo moved the key to the box.";
const QUESTION = "Where will Ada look for the key?";
const TOKENS = 6;
const SLOW = { timeout: 400_000 };

/** The same weights behind only the end of the prompt, since the software adapter is very slow. */
function withShortPrompt(app: App, model: string, characters: number) {
  const folder = path.join(app.folder, "short-prompt");
  cpSync(model, folder, { recursive: true, filter: (file) => !file.includes("_q4") });
  writeFileSync(
    path.join(folder, "chat_template.jinja"),
    `{{ messages[-1].content[-${characters}:] }}`,
  );
  // Other exporters do not say here which files hold the weights.
  const file = path.join(folder, "config.json");
  const { "transformers.js_config": _listed, ...config } = JSON.parse(readFileSync(file, "utf8"));
  writeFileSync(file, JSON.stringify(config));
  return folder;
}

async function onServer(app: App, model: string, precision: string) {
  const asked = { model, precision, maxTokens: TOKENS, device: "cpu", strategy: "think" };
  const request = { ...asked, story: STORY, question: QUESTION };
  for await (const { event, data } of app.source.workbench.ask(
    request,
    new AbortController().signal,
  )) {
    if (event === "record") return data.output;
    if (event === "error") throw new Error(data.error.message);
  }
}

async function typeQuestion(page: Page, device: string) {
  await page.getByRole("textbox", { name: "Story" }).fill(STORY);
  await page.getByRole("textbox", { name: "Question", exact: true }).fill(QUESTION);
  await page.getByLabel("True answer (optional)").fill("");
  await page.getByRole("radio", { name: /^Think/ }).check();
  await page.getByText("Sampling and device").click();
  await page.getByLabel("Max tokens").fill(String(TOKENS));
  await page.getByLabel("Device").selectOption(device);
}

async function finishedOutput(page: Page) {
  const reply = page.getByRole("region", { name: "Reply" });
  await expect(reply.getByRole("status").first()).not.toHaveText("Running…", SLOW);
  await expect(reply).toContainText(/Finished.* tokens a second/);
  await expect(reply.getByText("Checker suggests")).toBeVisible();
  await reply.getByRole("tab", { name: "Raw" }).click();
  return await reply.getByRole("region", { name: "Raw output" }).getByRole("list").textContent();
}

test("a site's model runs on WASM with the server's tokens, and is downloaded once", async ({
  app,
  page,
}) => {
  test.slow();
  await app.import("a.jsonl", runRows("tracker"));
  await app.serve();
  const site = await publish(app, page, "--model", TEST_MODEL, "--precision", "q4");
  const pieces = () => site.asked.filter((file) => /\/(model|runtime)\//.test(file)).length;
  await page.goto(`${site.url}#/playground`);
  await typeQuestion(page, "auto");
  await expect(page.getByRole("region", { name: "Preview" })).toContainText(/derived\s*jar/);
  const download = page.getByRole("button", { name: /^Download 24\d MB and run$/ });
  await expect(download).toBeEnabled();
  expect(pieces()).toBe(0);

  await download.click();
  await expect(page.getByRole("progressbar", { name: "Downloading the model" })).toBeVisible();
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByText("Stopped before the end")).toBeVisible();
  await page.getByRole("button", { name: /and run$/ }).click();
  expect(await finishedOutput(page)).toBe(await onServer(app, TEST_MODEL, "q4"));
  await expect(page.getByRole("region", { name: "Reply" })).toContainText(
    /on WASM.*WebGPU is software/,
  );

  await page.reload();
  await expect(page.getByText("This browser has it already.")).toBeVisible();
  await page.getByRole("button", { name: "Remove downloaded models" }).click();
  await expect(download).toBeVisible();
  expect(site.strays).toEqual([]);
});

async function expectServersTokensOnWebGpu(app: App, page: Page, model: string) {
  await app.serve();
  await page.goto(`${app.url}/playground`);
  await page.getByLabel("Runs on").selectOption({ label: "This browser (WebGPU or WASM)" });
  await page.getByLabel("Model", { exact: true }).fill(model);
  await typeQuestion(page, "webgpu");
  await page.getByLabel("Precision").selectOption("fp32");
  await page.getByRole("button", { name: /^Download \d+ MB and run$/ }).click();
  expect(await finishedOutput(page)).toBe(await onServer(app, model, "fp32"));
  await expect(page.getByRole("region", { name: "Reply" })).toContainText("on WebGPU");
}

test("the app's playground reads a prompt in pieces on WebGPU, as the server would", async ({
  app,
  page,
}) => {
  test.slow();
  const [checkpoint, out] = [path.join(app.folder, "random"), path.join(app.folder, "exported")];
  await saveRandomModel(checkpoint);
  await exportModel({ model: checkpoint, out, precisions: ["fp32"] });
  // Over the 31 tokens that one call may hold there.
  await expectServersTokensOnWebGpu(app, page, withShortPrompt(app, out, 200));
});

test("real weights give the server's tokens on WebGPU", async ({ app, page }) => {
  test.skip(!process.env.TOMSCOPE_SLOW_TESTS, "The software adapter needs minutes for them.");
  test.slow();
  await expectServersTokensOnWebGpu(app, page, withShortPrompt(app, TEST_MODEL, 9));
});
