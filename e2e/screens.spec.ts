import type { Page } from "@playwright/test";
import axe from "axe-core";
import { PAGES } from "#lib/schema/access/pages.ts";
import { MethodComparisonRequest } from "#lib/schema/training/method-comparison.ts";
import { createComparison } from "#lib/server/method-comparison/stored-comparison.ts";
import { openStore } from "#lib/server/store/store.ts";
import type { App } from "#lib/testing/app.ts";
import { producerRows } from "#lib/testing/producer-rows.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { collapsingTraining, generatedDataset } from "#lib/testing/scripted-trainer.ts";
import { type Caller, serveWithSignIn } from "#lib/testing/signed-in.ts";
import { expect, test } from "./harness.ts";
import { guessed, reasoned } from "./sample-runs.ts";
import { publish } from "./sharing.ts";

test.describe.configure({ mode: "parallel", timeout: 900_000 });

const WIDTHS = [390, 1440, 1920];

/** A table or a strip of tabs may scroll within its own box. A page may not. */
function sidewaysScrollers(): string[] {
  const boxes = [document.documentElement, ...document.querySelectorAll("main *")];
  return boxes
    .filter(
      (box) =>
        box.offsetWidth >= innerWidth - 20 || box.getBoundingClientRect().width >= innerWidth,
    )
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => `Sideways scroll in ${box.tagName}.${box.className}`);
}

/** `AxeBuilder` would load axe anew for each of a page's six looks. */
async function violationsInPage() {
  return (await window.axe.run({ resultTypes: ["violations"] })).violations;
}

async function faultsInView(page: Page): Promise<string[]> {
  const violations = await page.evaluate(violationsInPage);
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
  return [...found, ...(await page.evaluate(sidewaysScrollers))];
}

async function faultsOf(page: Page, address: string) {
  await page.goto(address);
  await expect(page.getByRole("heading").first()).toBeAttached();
  await expect(page.getByText(/^(Loading|Trying).*…$/)).toHaveCount(0);
  await expect(page.getByText(/could not be loaded|There is no such|is not here/)).toHaveCount(0);
  await page.evaluate(axe.source);
  const faults: string[] = [];
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 900 });
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      // A chart is drawn anew a moment after a resize, so only a fault that lasts counts.
      const isClean = (await faultsInView(page)).length === 0;
      const found = isClean ? [] : await faultsInView(page);
      faults.push(...found.map((fault) => `${address} at ${width}, ${colorScheme}. ${fault}`));
    }
  }
  return faults;
}

async function expectFaultless(page: Page, base: string, addresses: string[]) {
  const faults: string[] = [];
  for (const address of addresses) faults.push(...(await faultsOf(page, base + address)));
  expect(faults).toEqual([]);
}

async function serveRuns(app: App, page: Page) {
  const rows = [...producerRows("maker-3B"), ...guessed("guesser"), ...reasoned("reasoner")];
  const runs = (await app.import("runs.jsonl", rows)).runs.map(({ id }) => id);
  const owner = await serveWithSignIn(app);
  await page.context().addCookies(owner.cookies);
  return { owner, runs };
}

async function comparisonOf(app: App, generated: string, training: string) {
  const settings = MethodComparisonRequest.parse({ model: "nobody/scripted" });
  const about = { id: "methods", settings, generated, trainings: { "grpo-think": training } };
  const store = openStore(app.data);
  const createdAt = new Date().toISOString();
  await store.write((tx) =>
    createComparison(tx, { ...about, tests: [], testSeconds: 0, createdAt }),
  );
  await store.close();
  return about.id;
}

async function transferOf({ workbench }: Caller, producer: string) {
  await workbench.putEndpoint({ name: "local", url: (await scriptedEndpoint()).url });
  const consumer = { model: "scripted", endpoint: "local", strategy: "direct" };
  const { id } = await workbench.startTransfer({ ...consumer, rulesFrom: [producer] });
  await expect
    .poll(async () => (await workbench.getTransfer(id)).job, { timeout: 60_000 })
    .toBeNull();
  return id;
}

const READING = [
  "/runs",
  "/compare",
  "/traces",
  "/traces/{id}",
  "/rules",
  "/datasets",
  "/playground",
];
const LABELLING = [
  "/annotate",
  "/studies/new",
  "/studies/{id}",
  "/studies/{id}/results",
  "/studies/{id}/review",
  "/access",
];
const JOINING = ["/sign-in", "/join/{token}", "/annotate/{id}"];
const EXPERIMENTS = [
  "/training",
  "/training/{id}",
  "/training/comparisons/{id}",
  "/rules/transfer",
];
const TALKS = ["/tours", "/present"];

test("every page is checked here", () => {
  const checked = [READING, LABELLING, JOINING, EXPERIMENTS, TALKS].flat();
  expect(checked.sort()).toEqual(Object.keys(PAGES).sort());
});

test("the pages for reading pass axe, at every width and in both themes", async ({ app, page }) => {
  const { runs } = await serveRuns(app, page);
  const filled = {
    "/compare": `/compare?run=${runs[1]}&run=${runs[2]}`,
    "/traces/{id}": `/traces/${runs[0]}-1`,
  };
  await expectFaultless(
    page,
    app.url,
    READING.map((one) => filled[one] ?? one),
  );
});

test("so do the pages for labelling", async ({ app, page }) => {
  const { owner } = await serveRuns(app, page);
  const { id } = await owner.workbench.createStudy({
    name: "Pilot",
    filter: "asks=belief",
    size: 4,
  });
  for (const [name, label] of [
    ["Ana", "genuine"],
    ["Bo", "shortcut"],
  ]) {
    const { workbench } = await owner.invite(name, { role: "annotator", study: id });
    const { held } = await workbench.fillQueue(id, 2);
    for (const assignment of held) await workbench.labelAssignment(assignment.id, { label });
  }
  await expectFaultless(
    page,
    app.url,
    LABELLING.map((one) => one.replace("{id}", id)),
  );

  const { url } = await owner.workbench.createInvite({ role: "annotator", study: id });
  await page.context().clearCookies();
  await expectFaultless(page, app.url, ["/sign-in", new URL(url).pathname]);
  await page
    .context()
    .addCookies((await owner.invite("Cy", { role: "annotator", study: id })).cookies);
  await expectFaultless(page, app.url, [`/annotate/${id}`]);
});

test("so do the pages of experiments", async ({ app, page }) => {
  const dataset = await generatedDataset(app);
  const { owner, runs } = await serveRuns(app, page);
  await transferOf(owner, runs[0]);
  const training = await collapsingTraining(owner.workbench, { dataset });
  const methods = await comparisonOf(app, dataset, training);
  const addresses = EXPERIMENTS.map((one) =>
    one.replace("{id}", one.includes("comparisons") ? methods : training),
  );
  await expectFaultless(page, app.url, addresses);
});

test("so do the pages of talks, and a site's own", async ({ app, page }) => {
  const { owner, runs } = await serveRuns(app, page);
  const transfer = `/rules/transfer?experiment=${await transferOf(owner, runs[0])}`;
  const audit = `/datasets?dataset=${(await owner.workbench.listDatasets())[0].id}`;
  const views = [`/traces/${runs[0]}-1`, transfer, audit];
  const stops = views.map((view) => ({ view, caption: "Watch who leaves." }));
  const { id } = await owner.workbench.saveTour({ title: "Talk", stops });
  await expectFaultless(page, app.url, ["/tours", `/present?tour=${id}&beat=last`]);

  const site = await publish(app, page, "--tour", id);
  await expectFaultless(page, `${site.url}#`, [
    "/tours",
    `/present?tour=${id}&stop=2`,
    audit,
    "/playground",
  ]);
});
