import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect } from "./harness.ts";

/** Four stories, each asked about at order 0 and order 1. */
export const ITEMS = ["key", "coin", "ring", "map"].flatMap((thing) => {
  const story = `Ada put the ${thing} in the jar. Ada left. Ben moved the ${thing} to the box.`;
  const shared = { story, linked: thing };
  return [
    { ...shared, question: `Where is the ${thing}?`, answer: "box", order: 0 },
    { ...shared, question: `Where will Ada look for the ${thing}?`, answer: "jar", order: 1 },
  ];
});

/** A run that always answers where the thing really is. */
export function guessed(model: string) {
  return ITEMS.map((item) => ({
    ...item,
    model,
    output: "<think>reasoning process here</think><answer>box</answer>",
  }));
}

/** A run that follows what Ada saw. */
export function reasoned(model: string) {
  return ITEMS.map((item) => {
    const thinking = `Ada did not see Ben move the ${item.linked}. So Ada thinks that the ${item.linked} is in the jar.`;
    return { ...item, model, output: `<think>${thinking}</think><answer>${item.answer}</answer>` };
  });
}

export async function expectAccessible(page: Page): Promise<void> {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

export async function download(page: Page, button: string): Promise<string> {
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).click();
  return readFileSync(await (await saved).path(), "utf8");
}
