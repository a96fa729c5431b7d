import { execFileSync } from "node:child_process";
import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import type { StudyRequest } from "#lib/schema/study/study.ts";
import type { App } from "#lib/testing/app.ts";
import { MARBLE } from "#lib/testing/rows.ts";
import { serveWithSignIn, WITH_SIGN_IN } from "#lib/testing/signed-in.ts";
import { expect, test } from "./harness.ts";

/** Written for the test. */
const OUTPUT =
  "<rules>\r\nIf 🧺 someone misses a move, then they keep their belief.\r\n</rules>\r\n" +
  "<think>👨🏻‍🚒 Nadia left  the porch.\r\nOskar  moved it to the tin_box.</think><answer>tin_box</answer>";

const PYTHON_SLICES = `
import json, sys
records = [json.loads(line) for line in sys.stdin.buffer]
print(json.dumps([
    [record["output"][mark["start"]:mark["end"]], mark["quote"]]
    for record in records for label in record["labels"] for mark in label["marks"]
]))`;

/** Ana, signed in as an annotator, is at the instructions. Rows beyond the sample are for practice. */
async function openStudy(app: App, page: Page, size: number, more: Partial<StudyRequest> = {}) {
  const rows = Array.from({ length: size + (more.practice?.length ?? 0) }, (_, day) => ({
    story: MARBLE.replaceAll("porch", `porch_${day}`),
    question: "Where will Nadia look for the marble?",
    answer: "green_basket",
    output: OUTPUT,
  }));
  const { runs } = await app.import("days.jsonl", rows);
  const owner = await serveWithSignIn(app);
  const practice = more.practice?.map((item) => ({
    ...item,
    trace: `${runs[0].id}-${item.trace}`,
  }));
  const request = { name: "Days", filter: "", size, overlap: 1, ...more, practice };
  const { id } = await owner.workbench.createStudy(request);
  const ana = await owner.invite("Ana", { role: "annotator", study: id });
  await page.context().addCookies(ana.cookies);
  await page.goto(`${app.url}/annotate/${id}`);
  await expect(button(page, "Start labelling")).toBeVisible();
  const own = async (position: number) => (await ana.workbench.getQueued(id, position)).own;
  return { id, owner, ana, own, run: runs[0].id };
}

function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

async function expectAccessible(page: Page): Promise<void> {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

/** Drags the mouse from the start of one text of the output to the end of another. */
async function drag(page: Page, from: string, to: string): Promise<void> {
  const [start, end] = await page.evaluate(
    (words) => {
      const texts = [...document.querySelectorAll("[data-start]")].flatMap((one) => [
        ...one.childNodes,
      ]);
      return words.map((word) => {
        const node = texts.find((text) => text.nodeValue?.includes(word)) as Text;
        const range = new Range();
        range.setStart(node, node.data.indexOf(word));
        range.setEnd(node, node.data.indexOf(word) + word.length);
        return range.getBoundingClientRect().toJSON();
      });
    },
    [from, to],
  );
  await page.mouse.move(start.left + 1, start.top + start.height / 2);
  await page.mouse.down();
  await page.mouse.move(end.right - 1, end.top + end.height / 2, { steps: 3 });
  await page.mouse.up();
}

test("marked words stay the same words, after a reload and in Python", async ({ app, page }) => {
  const { owner, own, run } = await openStudy(app, page, 1, { lanes: false });
  await button(page, "Start labelling").click();
  await expect(page.getByText("Nadia left  the porch.")).toBeVisible();
  await expect(page.getByText(/True answer|false belief|Convention|Prompt/)).toHaveCount(0);

  await drag(page, "Nadia", "Nadia");
  await button(page, "Words").click();
  await drag(page, "misses", "move");
  await page.keyboard.type("mr");
  await drag(page, "porch", "moved");
  await page.keyboard.press("m");
  // With no mouse: the rule's first word, and the two after it.
  for (const key of ["ArrowLeft", "ArrowRight", "m"]) await page.keyboard.press(key);
  await expect(button(page, "If")).toBeFocused();
  for (const key of ["Enter", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect.poll(async () => (await own(0))?.marks.length).toBe(4);

  await page.reload();
  await page.getByRole("tab", { name: "Raw" }).click();
  const marked = page.getByRole("region", { name: "Raw output" }).locator("mark");
  const inOrder = ["If 🧺 someone", "misses a move", "Nadia", "porch.\r\nOskar  moved"];
  await expect(marked).toHaveCount(4);
  expect(await marked.allTextContents()).toEqual(inOrder);
  await page.keyboard.press("3");
  await expect.poll(async () => (await own(0))?.label).toBe("mistaken");

  const { stdout: input } = await app.cli("export");
  const sliced = JSON.parse(String(execFileSync("python3", ["-c", PYTHON_SLICES], { input })));
  expect(sliced.sort()).toEqual(inOrder.map((quote) => [quote, quote]).sort());

  await page.context().addCookies(owner.cookies);
  await page.goto(`${app.url}/traces/${run}-1`);
  const listed = page.getByRole("region", { name: "Labels and notes" });
  await expect(listed).toContainText(/Ana \(in a study\).*Mistaken.*misses a move/);
});

test("an annotator practises, labels by key, undoes, skips and goes back", async ({
  app,
  page,
}) => {
  const refused: string[] = [];
  page.on("response", (reply) => reply.status() >= 400 && refused.push(reply.url()));
  const practice = [{ trace: "4", label: "shortcut" as const, feedback: "Nobody's view is used." }];
  const more = { practice, tags: ["Odd", "Long"], instructions: "Take <b>your</b> time." };
  const { own } = await openStudy(app, page, 3, more);
  await expect(page.getByText("Take <b>your</b> time.")).toBeVisible();
  await button(page, "Start labelling").click();
  await expect(page.getByText("True answer")).toBeVisible();

  await page.keyboard.press("1");
  await expect(page.getByText("The expected label is “Shortcut”.")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toBeFocused();
  await page.keyboard.type("t2nClose\ny\n");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("e");
  await expect(page.getByText("First error, marked by you")).toBeVisible();
  await expectAccessible(page);

  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("4");
  await page.keyboard.up("4");
  await expect(page.getByText("1 of 3 labelled")).toBeVisible();
  await page.keyboard.type("z3j2");
  await expect(page.getByRole("heading", { name: "That was the last one" })).toBeFocused();
  await expect(page.getByText("All labels saved")).toBeVisible();
  const marks = [{ kind: "right" }, { kind: "first-error" }];
  const first = await own(1);
  expect(first).toMatchObject({ label: "mistaken", note: "Close", tags: ["Long"], marks });
  expect(first?.seconds).toBeGreaterThan(0);
  expect(await own(2)).toBeNull();

  await page.reload();
  await button(page, "Back").click();
  await expect(button(page, "Shortcut, saved")).toBeVisible();
  await page.keyboard.press("k");
  await expect(page.getByText("Skipped", { exact: true })).toBeVisible();
  await page.keyboard.press("5");
  await expect.poll(async () => (await own(2))?.label).toBe("unclear");
  expect(refused).toEqual([]);
});

test("a skip can be undone, a late joiner is instructed, and a closed study is read only", async ({
  app,
  page,
}) => {
  const { id, owner, ana, own } = await openStudy(app, page, 1);
  await button(page, "Start labelling").click();
  await button(page, "Skip").click();
  await expect(page.getByRole("heading", { name: "That was the last one" })).toBeVisible();
  await page.keyboard.press("z");
  await expect(page.getByText("0 of 1 labelled")).toBeVisible();
  await page.keyboard.press("2");
  await expect.poll(async () => (await own(0))?.label).toBe("shortcut");

  const bo = await owner.invite("Bo", { role: "annotator", study: id });
  await page.context().addCookies(bo.cookies);
  await page.reload();
  await expect(page.getByText("No trace is free just now.")).toBeVisible();

  await owner.workbench.changeStudy(id, { isOpen: false });
  await page.context().addCookies(ana.cookies);
  await page.reload();
  await button(page, "Back").click();
  await expect(button(page, "Shortcut, saved")).toBeDisabled();
  await page.keyboard.type("50");
  await expect(page.getByText("This study is closed, so nothing can be changed.")).toBeVisible();
  await expect(button(page, "Shortcut, saved")).toBeVisible();
  expect((await own(0))?.label).toBe("shortcut");
});

test("labels outlast a dead server and a lapsed sign-in, arrive once, and never overwrite", async ({
  app,
  page,
  context,
}) => {
  const { id, ana, own } = await openStudy(app, page, 6);
  await button(page, "Start labelling").click();
  await expect(page.getByText("0 of 6 labelled")).toBeVisible();
  await app.killServer();
  await page.keyboard.type("12345");
  await expect(page.getByText("5 labels not saved")).toBeVisible();
  await expect(page.getByText("No more traces can be loaded for now")).toBeVisible();

  await context.clearCookies();
  await app.serve(WITH_SIGN_IN);
  const signedOut = page.waitForResponse(
    (reply) => reply.status() === 401 && /label$/.test(reply.url()),
  );
  await button(page, "Try now").click();
  await signedOut;
  await page.close();

  await context.addCookies(ana.cookies);
  const reopened = await context.newPage();
  await reopened.goto(`${app.url}/annotate/${id}`);
  await expect(reopened.getByText("All labels saved")).toBeVisible();
  const stored = await Promise.all([0, 1, 2, 3, 4].map(own));
  const labels = ["genuine", "shortcut", "mistaken", "gap", "unclear"];
  // A second copy of a label would have the first as its parent.
  expect(stored).toMatchObject(labels.map((label) => ({ label, parent: null })));

  await expect(button(reopened, "Skip")).toBeVisible();
  await ana.workbench.labelAssignment((await ana.workbench.getQueued(id, 5)).id, { label: "gap" });
  await reopened.keyboard.press("1");
  await expect(reopened.getByText("You have changed its label in another tab")).toBeVisible();
  expect((await own(5))?.label).toBe("gap");
  await reopened.getByRole("link", { name: "this trace" }).click();
  await button(reopened, "Discard mine").click();
  await expect(button(reopened, "Knows but does not act, saved")).toBeVisible();
});
