import type { Page } from "@playwright/test";
import jsQR from "jsqr";
import { runRows } from "#lib/testing/rows.ts";
import { expect, test } from "./harness.ts";
import { guessed } from "./sample-runs.ts";
import { publish } from "./sharing.ts";

const UNSOUND = "If an object is moved, then everyone believes it is in the new place.";

/** Reads the code from a picture of the screen, as a phone would. */
async function scan(page: Page) {
  const picture = await page.getByRole("img", { name: /QR code/ }).screenshot();
  const { pixels, width, height } = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(
      await (await fetch(`data:image/png;base64,${base64}`)).blob(),
    );
    const context = new OffscreenCanvas(400, 400).getContext("2d");
    context.drawImage(image, 0, 0, 400, 400);
    return { pixels: [...context.getImageData(0, 0, 400, 400).data], width: 400, height: 400 };
  }, picture.toString("base64"));
  return jsQR(Uint8ClampedArray.from(pixels), width, height)?.data;
}

test("a site's tour keeps back what is still to come, and its QR code opens the same moment", async ({
  app,
  page,
}) => {
  const [row] = runRows("guesser");
  const refuted = {
    ...row,
    model: "refuted",
    output: `<rules>\n${UNSOUND}\n</rules>\n${row.output}`,
  };
  const { runs } = await app.import("a.jsonl", [...runRows("tracker"), refuted]);
  await app.serve();
  const stops = [
    { view: `/traces/${runs[0].id}-1`, caption: "Watch Nadia" },
    { view: `/traces/${runs[1].id}-1?rule=1`, caption: "A bad rule" },
    { view: "/runs?chart=accuracy-by-run", caption: "All runs" },
  ];
  await app.source.workbench.saveTour({ title: "My talk", stops });

  const site = await publish(app, page, "--tour", "My talk");
  await page.goto(site.url);
  const rows = (name: string) =>
    page.getByRole("region", { name, exact: true }).getByRole("listitem");
  const shown = () =>
    Promise.all(["Sentences", "If-then rules", "Steps"].map((name) => rows(name).count()));
  async function press(key: string, times = 1) {
    for (let count = 0; count < times; count++) await page.keyboard.press(key);
  }
  await expect.poll(shown).toEqual([1, 0, 0]);
  await press("PageDown", 3);
  await expect.poll(shown).toEqual([4, 0, 0]);
  await press("ArrowRight", 3);
  await expect.poll(shown).toEqual([4, 1, 2]);
  await expect(page.getByRole("main")).not.toContainText(
    /True answer|Checker suggests|was read from/,
  );
  await press("ArrowRight");
  await expect(page.getByRole("region", { name: "Ask the room" })).toContainText(
    /Model said\s*green.basket/,
  );
  await expect(page.getByRole("main")).not.toContainText("Checker suggests");

  await press("q");
  const scanned = await scan(page);
  expect(scanned).toBe(page.url());
  const phone = await page.context().newPage();
  await phone.setViewportSize({ width: 390, height: 740 });
  await phone.goto(scanned);
  await expect(phone.getByRole("region", { name: "Ask the room" })).toBeInViewport();
  await phone.getByRole("button", { name: "Next" }).click();
  await expect(phone.getByText("Checker suggests:")).toBeInViewport();

  await press("PageDown", 2);
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("Genuine");
  await press("PageDown");
  await page.getByRole("button", { name: "Counterexample" }).last().click();
  await expect(page.getByRole("region", { name: "Counterexample" })).toContainText("Here it fails");
  await expect(rows("Sentences").first()).toBeVisible();
  await press("PageDown");
  await expect(page.getByRole("region", { name: "Accuracy by run", exact: true })).toBeVisible();
  await expect(page.getByRole("table")).toHaveCount(0);
  await press("PageUp");
  await expect(page.getByRole("region", { name: "Counterexample" })).toBeVisible();
  await press("Escape");
  await expect(page.getByText("This copy is read-only.")).toBeVisible();
  expect(site.strays).toEqual([]);
});

test("a talk goes on through clicks, a lost stop and a lost network", async ({ app, page }) => {
  const { runs } = await app.import("a.jsonl", [...runRows("tracker"), ...runRows("guesser")]);
  await app.serve();
  const { workbench } = app.source;
  const comparison = `/compare?run=${runs[0].id}&run=${runs[1].id}`;
  const views = [`/traces/${runs[0].id}-1`, "/traces/gone-1", comparison, "/runs"];
  const stops = views.map((view) => ({ view, caption: "" }));
  const tour = await workbench.saveTour({ title: "Talk", stops });
  const { id } = await workbench.startShare({ tours: [tour.id] });
  await expect.poll(async () => (await workbench.getJob(id)).status).toBe("done");
  const { link } = await workbench.linkShare(id);

  await page.goto(`${app.url}/present?tour=${tour.id}`);
  await page.getByRole("tab", { name: "Steps" }).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("PageDown");
  await expect(page).toHaveURL(/beat=3/);
  await page.getByRole("button", { name: "Back" }).click();
  await page.keyboard.press("Space");
  await page.keyboard.press("Space");
  await expect(page).toHaveURL(/beat=4/);

  await page.keyboard.press("]");
  await expect(page.getByText("This stop's trace is gone")).toBeVisible();
  await page.keyboard.press("q");
  await expect(page.getByText("link is older than this stop")).toBeVisible();
  await page.keyboard.type("q]");
  await page.getByRole("link", { name: /Make .*base/ }).click();
  await expect(page.getByText("3 of 4")).toBeVisible();
  await page.keyboard.press("q");
  expect(await scan(page)).toBe(`${link}#/present?tour=${tour.id}&stop=2&beat=1`);

  await page.goto(link, { waitUntil: "networkidle" });
  await page.context().setOffline(true);
  await page.keyboard.type("]]");
  await expect(page.getByRole("region", { name: "Accuracy by run", exact: true })).toBeVisible();
});

test("a chart that is taller than the stage is shown from its title", async ({ app, page }) => {
  const models = ["a", "b", "c", "d", "e", "f"];
  await app.import("a.jsonl", models.flatMap(guessed));
  await app.serve();
  const stops = [{ view: "/runs?chart=accuracy-by-run", caption: "All runs" }];
  const tour = await app.source.workbench.saveTour({ title: "Talk", stops });
  await page.goto(`${app.url}/present?tour=${tour.id}`);
  const chart = page.getByRole("region", { name: "Accuracy by run", exact: true });
  await expect(chart.getByText("100%").first()).toBeVisible();

  // The window has room for the chart, but not beside the caption and the bar.
  const height = await chart.evaluate((card) => card.offsetHeight);
  await page.setViewportSize({ width: 1280, height });
  await page.reload();
  await expect(chart.getByText("100%").first()).toBeInViewport();
  await expect(chart.getByRole("heading")).toBeInViewport({ ratio: 1 });
});
