import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { runRows } from "#lib/testing/rows.ts";
import { collapsingTraining, generatedDataset } from "#lib/testing/scripted-trainer.ts";
import { expect, test } from "./harness.ts";
import { publish } from "./sharing.ts";

test("one trace opens from a single file, with the network off", async ({ app, page }) => {
  const [row, ...others] = runRows("tracker");
  const markup = "</script><script>document.title = 'run'</script>";
  const { runs } = await app.import("a.jsonl", [
    { ...row, story: `${row.story}\n${markup}` },
    ...others,
  ]);
  const { stdout } = await app.cli("share", "--file", "trace.html", "--trace", `${runs[0].id}-1`);
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(stdout.trim()).href);

  const pane = (name: string) => page.getByRole("region", { name, exact: true });
  await expect(page.getByRole("heading", { name: row.question })).toBeVisible();
  await expect(page).toHaveTitle(row.question);
  await expect(pane("Story")).toContainText(markup);
  await expect(pane("Rules")).toContainText("someone misses a move");
  await expect(pane("Reasoning")).toContainText("missed the move");
  await expect(page.getByRole("button", { name: /Genuine/ })).toHaveCount(0);
  await expect(page.getByRole("link", { name: "Runs" })).toHaveCount(0);

  await page.getByRole("link", { name: "Playground" }).click();
  await page
    .getByRole("textbox", { name: "Story", exact: true })
    .fill("Ada put the key in the jar.");
  await page
    .getByRole("textbox", { name: "Question", exact: true })
    .fill("Where does Ada think the key is?");
  await page.getByLabel("True answer (optional)").fill("");
  await expect(pane("Preview")).toContainText(/True answer, derived\s*jar/);
});

test("a site under /a/b/ opens a deep link, filters and searches, with other hosts blocked", async ({
  app,
  page,
}) => {
  const { runs } = await app.import("two.jsonl", [...runRows("tracker"), ...runRows("guesser")]);
  const site = await publish(app, page);
  await page.goto(`${site.url}#/traces/${runs[0].id}-1?step=2`);
  await expect(page.getByRole("button", { name: "Step 2", pressed: true })).toBeVisible();
  await expect(page.getByText("1 of 6")).toBeVisible();
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(page.url());
  await page.keyboard.press("Escape");

  await page.goto(`${site.url}#/traces?q=lantern&outcome=right`);
  await page.getByRole("link", { name: /Where will Priya look/ }).click();
  await expect(page.getByText("1 of 1")).toBeVisible();
  await page.goto(`${site.url}#/compare?run=${runs[0].id}&run=${runs[1].id}`);
  await expect(page.getByRole("heading", { name: /Where will Nadia look/ })).toBeVisible();
  await page.goto(`${site.url}#/traces/absent-1`);
  await expect(page.getByText("There is no such trace")).toBeVisible();
  expect(site.strays).toEqual([]);

  await page.goto(`${pathToFileURL(path.join(site.folder, "index.html")).href}#/traces?q=marble`);
  await expect(page.getByRole("link", { name: /Where will Nadia look/ })).toHaveCount(2);
});

test("of 10,000 traces the first comes within 250 kB of code and 100 kB of data", async ({
  app,
  page,
}) => {
  test.slow();
  const written = await app.records("generate", "--stories", "60", "--no-twins", "--traces");
  const rows = Array.from({ length: 10_000 }, (_, index) => {
    const row = written[index % written.length];
    const question = `${row.question}${" ".repeat(Math.floor(index / written.length) % 20)}`;
    return { ...row, id: index, question, model: `chosen-${index % 8}` };
  });
  const { runs } = await app.import("many.jsonl", [...rows, ...runRows("guesser")]);
  const chosen = runs.filter(({ name }) => name.startsWith("chosen"));
  const site = await publish(app, page, ...chosen.flatMap(({ id }) => ["--run", id]));

  await page.goto(`${site.url}#/traces/${chosen[0].id}-2`);
  await expect(page.getByText("2 of 10,000")).toBeVisible();
  await expect(page.getByText(/generated stories/).first()).toBeVisible();
  await page.waitForLoadState("networkidle");
  const filesOf = (ending: string) =>
    site.asked
      .filter((file) => file.endsWith(ending))
      .map((file) => readFileSync(path.join(site.folder, file)));
  const sizeOf = (files: Buffer[]) => files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  const sizes = {
    code: sizeOf(filesOf(".js")),
    data: sizeOf([...filesOf(".json"), ...filesOf(".html")]),
  };
  test.info().annotations.push({ type: "compressed bytes", description: JSON.stringify(sizes) });
  expect(sizes.code).toBeGreaterThan(50_000);
  expect(sizes.code).toBeLessThan(250_000);
  expect(sizes.data).toBeLessThan(100_000);

  await page.goto(`${site.url}#/traces?q=Nadia+Oskar+marble+porch`);
  await expect(page.getByText("No trace matches")).toBeVisible();
  const data = path.join(site.folder, "tomscope-site", "data");
  const unchosen = runs.find(({ name }) => name === "guesser").id;
  for (const part of ["runs", "start", "index", "texts"]) {
    expect(readFileSync(path.join(data, `${part}.json`), "utf8")).not.toMatch(
      new RegExp(`guesser|${unchosen}`),
    );
  }
  expect(
    (await page.request.get(`${site.url}tomscope-site/data/traces/${unchosen}-1.json`)).status(),
  ).toBe(404);
});

test("a training's chart is shared by a link that opens its groups, until it is revoked", async ({
  app,
  page,
  browser,
}) => {
  const dataset = await generatedDataset(app);
  await app.serve();
  const id = await collapsingTraining(app.source.workbench, { dataset, name: "Mine" });
  await page.goto(`${app.url}/training/${id}`);
  await page.getByRole("button", { name: "Share Groups with no spread" }).click();
  await expect(page.getByRole("list", { name: "What goes in" })).toContainText("all 96 traces");
  await page.getByRole("button", { name: "Make the copy" }).click();
  await page.getByRole("button", { name: "Make a link" }).click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  const visitor = await browser.newPage();
  await visitor.goto(link);
  await expect(visitor.getByRole("region", { name: "Groups with no spread" })).toBeInViewport();
  await visitor.getByLabel("Step", { exact: true }).selectOption("3");
  await visitor.getByLabel("Group", { exact: true }).selectOption({ index: 1 });
  await expect(visitor.getByRole("list", { name: "Rollouts" })).not.toContainText("<script>x");
  await visitor.getByRole("link", { name: "Open trace" }).first().click();
  await expect(visitor.getByText(/no longer an independent measure/)).toBeVisible();

  await page.goto(`${app.url}/access`);
  await page.getByRole("button", { name: "Revoke Mine" }).click();
  await page.getByRole("button", { name: "Revoke", exact: true }).click();
  await expect(page.getByRole("region", { name: "Read-only links" })).toContainText("None yet");
  await visitor.reload();
  await expect(visitor.getByText("This link has been revoked")).toBeVisible();
  await visitor.close();
});
