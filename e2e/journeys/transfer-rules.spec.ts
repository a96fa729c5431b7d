import { copiesRules, producerRows } from "#lib/testing/producer-rows.ts";
import { scriptedEndpoint } from "#lib/testing/scripted-endpoint.ts";
import { confirmImport, drop, jsonLines } from "../dropping.ts";
import { expect, test } from "../harness.ts";
import { download, expectAccessible } from "../sample-runs.ts";

/** Of 24 stories, the producer has rules for 18, and gives away the answer in 17. */
const STORIES = ["marble", "coin", "ring", "key", "map", "pen"].flatMap((thing) =>
  producerRows("maker-3B").map(({ family: _family, ...row }, index) => {
    const rules = "<rules>\nIf someone left, then they look in the green basket.\n</rules>";
    return {
      ...row,
      story: row.story.replaceAll("marble", thing),
      question: row.question.replace("marble", thing),
      output: index < 2 || (index === 2 && thing !== "pen") ? rules : row.output,
    };
  }),
);
const WITHOUT_RULES = STORIES.map((row) => ({ ...row, model: "terse-7B", output: "tin box" }));

test("a researcher finds that one model's rules help another only by leaking the answer", async ({
  app,
  page,
}) => {
  const consumer = await scriptedEndpoint();
  consumer.replyTo = copiesRules;
  await app.serve();
  await page.goto(app.url);
  const region = (name: string) => page.getByRole("region", { name });

  await test.step("import two runs, and save a set of rules", async () => {
    await drop(page, { "runs.jsonl": jsonLines([...STORIES, ...WITHOUT_RULES]) });
    await confirmImport(page, 1);
    await page.getByRole("button", { name: "Done" }).click();
    await page.getByRole("link", { name: "Rules", exact: true }).click();
    await region("Rule set").getByLabel("Name").fill("basics");
    await page.getByLabel("Rules, one a line").fill("If a person leaves, then they miss it.");
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByRole("link", { name: "Give to a model" }).click();
  });

  await test.step("give the set and a run's rules to another model", async () => {
    const producers = page.getByRole("group", { name: "Whose rules" }).locator("label");
    await expect(producers).toHaveText([/maker-3B Has rules in 18 of 24 traces/, /basics/]);
    await expect(page.getByRole("checkbox", { name: /basics/ })).toBeChecked();
    await page.getByRole("checkbox", { name: /maker-3B/ }).check();

    await page.getByRole("button", { name: "Endpoints" }).click();
    const endpoints = page.getByRole("dialog", { name: "Endpoints" });
    await endpoints.getByLabel("Name", { exact: true }).fill("local");
    await endpoints.getByLabel("Address").fill(consumer.url);
    await endpoints.getByRole("button", { name: "Add endpoint" }).click();
    await expect(endpoints.getByRole("button", { name: "Remove local" })).toBeVisible();
    await page.keyboard.press("Escape");
    await page.getByLabel("Model", { exact: true }).fill("scripted");
    await expect(page.getByText("Makes 7 runs, up to 168 traces.")).toBeVisible();
    await page.getByRole("button", { name: "Start experiment" }).click();
  });

  const leaks = region("Leaks and gaps").getByRole("row", { name: /maker-3B/ });
  await test.step("read and save the gains", async () => {
    await expect(region("Do the rules help?").getByRole("listitem")).toHaveText(
      [
        /maker-3B They help\. \+94\.4 points.*18 questions.*not measurably beat another item's rules.*Without the rules that name the answer, no gain/,
        /basics No measurable gain\. 0 points/,
      ],
      { timeout: 60_000 },
    );
    await expect(page.getByText("maker-3B wrote no rules for 6 questions.")).toBeVisible();
    await expect(leaks.getByRole("cell")).toContainText(["94%", "+94.4", "0", "+100", "6", "1"]);
    expect(await download(page, "Gain over no rules as CSV")).toContain(
      '"basics",,"none","ruled",0,0,0,',
    );
    await expectAccessible(page);
  });

  await test.step("open a leak, and the experiment's runs", async () => {
    await leaks.getByRole("link", { name: /name the answer/ }).click();
    await page.getByRole("link", { name: /Nadia look for the marble/ }).click();
    await page.getByRole("tab", { name: "Prompt" }).click();
    await expect(page.getByText(/Rules that may help:.*green basket/s)).toBeVisible();

    await page.getByRole("link", { name: "Runs", exact: true }).click();
    const runs = page.getByRole("checkbox", { name: /^Choose scripted/ });
    await page.getByRole("button", { name: "Show its 7 runs" }).click();
    await expect(runs).toHaveCount(7);
    await page.getByRole("button", { name: "Hide its 7 runs" }).click();
    await expect(runs).toHaveCount(0);
  });
});
