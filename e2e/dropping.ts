import type { Page } from "@playwright/test";
import { expect } from "./harness.ts";

export function jsonLines(rows: object[]): string {
  return rows.map((row) => JSON.stringify(row)).join("\n");
}

export async function drop(page: Page, files: Record<string, string>): Promise<void> {
  // Drops are taken once the page knows that the viewer may import.
  await expect(page.getByRole("button", { name: "Import" }).first()).toBeVisible();
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

export async function confirmImport(page: Page, files: number): Promise<void> {
  await page.getByRole("button", { name: `Import ${files} file` }).click();
}
