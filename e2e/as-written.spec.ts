import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Locator, Page } from "@playwright/test";
import type { App } from "#lib/testing/app.ts";
import { expect, test } from "./harness.ts";

const ITEM = {
  story: "The key is in the tin box. Mara left the hall. Theo moved the key to the jar.",
  question: "Where will Mara look for the key?",
  answer: "tin box",
};
const LITERALS = ["<think>", "<script>alert(1)</script>", "a_b * c", "x < y"];

function region(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

async function startAnnotating(app: App, page: Page, filter: string): Promise<string> {
  const request = { name: "Study", filter, size: 1, overlap: 1 };
  const { id } = await app.source.workbench.createStudy(request);
  await page.goto(`${app.url}/annotate/${id}`);
  await page.getByRole("button", { name: "Start labelling" }).click();
  return id;
}

test("tags, signs and a model's own numbers are shown as written, with or without a story", async ({
  app,
  page,
}) => {
  const output =
    "<think>\n1. Take a_b * c where x < y.\n3. Mara saw Theo move the key to the jar.\n" +
    "7. Skip <script>alert(1)</script> here.\n</think>\n<answer>jar</answer>";
  const prompt = "Write f so that\n    f(a_b, c) == a_b * c";
  const { runs } = await app.import("signs.jsonl", [{ ...ITEM, output }]);
  const messages = [
    { role: "user", content: prompt },
    { role: "assistant", content: "Multiply the two.\nReturn the product." },
  ];
  await app.import("chat.jsonl", [{ messages }]);
  await app.serve();

  async function expectLiterals(within: Locator): Promise<void> {
    for (const literal of LITERALS) await expect(within).toContainText(literal);
  }
  async function expectSteps(): Promise<void> {
    await expectLiterals(region(page, "Steps"));
    await expect(region(page, "Steps")).toContainText("<answer>jar</answer>");
    await expect(region(page, "Steps").getByRole("button")).toHaveText(["1.", "3.", "7."]);
  }

  await page.goto(`${app.url}/traces?q=take`);
  await expect(page.locator("mark")).toHaveText("Take");
  await expectLiterals(page.getByRole("link", { name: ITEM.question }));
  await page.goto(`${app.url}/traces`);
  await expectLiterals(page.getByRole("link", { name: ITEM.question }));

  await page.getByRole("link", { name: "Write f so that f(a_b, c) == a_b * c" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/^Write f so that/);
  expect(await region(page, "Text of the prompt").textContent()).toBe(prompt);
  await expect(page.locator("main")).not.toContainText(/engine|belief lanes|could not be read/);

  await page.goto(`${app.url}/traces/${runs[0].id}-1`);
  await expectSteps();
  await expect(page.locator("header").getByRole("button", { name: /step 3/i })).toBeVisible();

  await startAnnotating(app, page, "q=take");
  await expectSteps();
});

test("a 5 MB trace and one of 6,700 steps are listed, opened, marked and labelled", async ({
  app,
  page,
}) => {
  const steps = Array.from({ length: 6700 }, (_, at) => `🧺 Mara checks the jar, take ${at + 1}.`);
  const { runs } = await app.import("long.jsonl", [
    { ...ITEM, output: `<think>${steps.join("\n")}</think><answer>jar</answer>` },
    { ...ITEM, output: `<think>looping ${"onandonandonandonandonandon ".repeat(180_000)}THE END` },
  ]);
  await app.serve();
  const [many, long] = [`${runs[0].id}-1`, `${runs[0].id}-2`];
  const labelsOf = async (id: string) => (await app.source.getTrace(id)).labels;

  await page.goto(`${app.url}/traces`);
  await expect(page.getByRole("link", { name: ITEM.question })).toHaveCount(2);
  await page.goto(`${app.url}/traces/${many}?step=6500`);
  await expect(page.getByText("take 6500.")).toBeInViewport();
  expect(await region(page, "Steps").getByRole("listitem").count()).toBeLessThan(50);
  await page.keyboard.type("e1");
  await expect
    .poll(() => labelsOf(many))
    .toMatchObject([{ label: "genuine", marks: [{ quote: steps[6499] }] }]);

  await startAnnotating(app, page, "q=looping");
  await expect(region(page, "Steps")).toContainText("looping onandon");
  await page.getByRole("tab", { name: "Raw" }).click();
  await region(page, "Raw output").focus();
  await expect(async () => {
    await page.keyboard.press("End");
    await expect(region(page, "Raw output")).toContainText("THE END", { timeout: 1000 });
  }).toPass();
  expect((await page.locator("main").innerText()).length).toBeLessThan(50_000);
  await page.keyboard.press("2");
  await expect.poll(() => labelsOf(long)).toMatchObject([{ label: "shortcut" }]);

  const { stdout } = await app.cli("share", "--out", path.join(app.folder, "site"));
  await page.goto(`${pathToFileURL(stdout.trim()).href}#/traces/${many}?step=6700`);
  await expect(page.getByText("take 6700.")).toBeInViewport();
  await page.keyboard.press("j");
  await expect(region(page, "Steps")).toContainText("looping onandon");
});
