import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { App } from "#lib/testing/app.ts";
import { runRows } from "#lib/testing/rows.ts";
import { expect, test } from "./harness.ts";

async function share(app: App, ...args: string[]): Promise<string> {
  const { stdout } = await app.cli("share", "--out", path.join(app.folder, "site"), ...args);
  return stdout.trim();
}

test("one trace renders from a file, with no server and no network", async ({ app, page }) => {
  const [row] = runRows("tracker");
  const markup = "</script><script>document.title = 'run'</script>";
  await app.import("one.jsonl", [{ ...row, story: `${row.story}\n${markup}` }]);
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(await share(app)).href);

  await expect(page.getByRole("heading", { name: row.question })).toBeVisible();
  await expect(page.getByRole("region", { name: "Story", exact: true })).toContainText(markup);
  await expect(page.getByRole("region", { name: "Rules", exact: true })).toContainText(
    "someone misses a move",
  );
  await expect(page.getByRole("region", { name: "Reasoning", exact: true })).toContainText(
    "missed the move",
  );
  await expect(page.getByRole("button", { name: /Genuine/ })).toHaveCount(0);
});

test("a shared page holds only the chosen run, without names or notes", async ({ app, page }) => {
  const { runs } = await app.import("two.jsonl", [...runRows("tracker"), ...runRows("guesser")]);
  await app.serve();
  const label = { annotator: "Ada Quill", label: "genuine", note: "my private remark" } as const;
  await app.source.workbench.putLabel(`${runs[0].id}-2`, label);
  await app.killServer();

  const file = await share(app, "--run", runs[0].id);
  expect(readFileSync(file, "utf8")).not.toMatch(/guesser|Ada Quill|my private remark/);
  await page.goto(`${pathToFileURL(file).href}#/traces?q=marble`);
  await page.getByRole("link", { name: /Where will Nadia look/ }).click();
  await expect(page.getByText("1 of 2")).toBeVisible();
  await page.keyboard.press("j");
  await expect(page.getByText("Annotator 1")).toBeVisible();
});
