import { readFileSync } from "node:fs";
import { confirmImport } from "./dropping.ts";
import { expect, test } from "./harness.ts";

const FIXTURES = new URL("../lib/formats/fixtures/benchmarks/", import.meta.url);
const FILES = ["tomi.trace", "tomi.txt"].map((name) => ({
  name,
  mimeType: "text/plain",
  buffer: readFileSync(new URL(name, FIXTURES)),
}));

test("stories and tags chosen together are one dataset, the same as from the terminal", async ({
  app,
  page,
}) => {
  await app.serve();
  await page.goto(app.url);
  await page.getByRole("button", { name: "Import" }).first().click();
  await page.getByLabel("Choose files").setInputFiles(FILES);

  const entries = page.getByRole("list", { name: "Files" }).getByRole("listitem");
  await expect(entries).toHaveText([/ToMi stories.*With.*tomi\.trace/]);
  await confirmImport(page, 1);
  await expect(entries).toHaveText([/Dataset ToMi, 4 questions/]);

  const paths = FILES.map(({ name, buffer }) => app.file(name, buffer));
  expect(await app.records("import", "--json", ...paths)).toMatchObject([{ alreadyStored: true }]);
});
