import { expect } from "vitest";
import { filterFromParams } from "#lib/query/traces/filter.ts";
import { hasSharedData, sharedFiles } from "#lib/testing/shared-data.ts";
import { test } from "#lib/testing/with-app.ts";

const STORY = [
  "Ines and Karl entered the loft.",
  "The torch is in the chest.",
  "Karl moved the torch to the basket.",
  "Ines left the loft.",
  "Karl moved the torch to the sack.",
].join("\n");

const ITEMS = [
  { story: STORY, question: "Where will Ines look for the torch?", answer: "basket" },
  { story: STORY, question: "Where is the torch really?", answer: "sack" },
  // This gold is wrong on purpose.
  { story: STORY, question: "Where will Karl look for the torch?", answer: "chest" },
  { story: "The fog juggled rumours.", question: "What does Ines believe?", answer: "nothing" },
];

/** Written for the test: a model that always gives the real location. */
const REALIST = ITEMS.map((item) => ({
  ...item,
  model: "realist-3B",
  output: "<think>The torch ends up in the sack.</think><answer>sack</answer>",
}));

const filter = (query: string) => filterFromParams(new URLSearchParams(query));

test("the report audits gold and shortcuts, and never changes gold", async ({ app }) => {
  await app.import("realist.jsonl", REALIST);
  const [{ runs, datasets }] = await app.records("report", "--json");
  expect(datasets[0].audit).toMatchObject({
    derived: { hits: 3, n: 4 },
    contradicted: { hits: 1, n: 3 },
  });
  expect(runs[0].summary).toMatchObject({
    accuracy: { hits: 1, n: 4 },
    checks: {
      verdicts: { shortcut: 2, control: 1, unchecked: 1 },
      belief: { accuracy: { hits: 0, n: 3 }, genuine: { hits: 0, n: 2 } },
      coverage: { judged: { hits: 2, n: 3 } },
      bestExplanation: "real-location",
      gold: { contradicted: 1, published: { hits: 1, n: 3 }, derived: { hits: 2, n: 3 } },
    },
  });
  expect((await app.records("export"))[2]).toMatchObject({
    answer: "chest",
    derivedAnswer: "sack",
    goldContradicted: true,
    correct: false,
    correctByDerived: true,
  });
  expect((await app.cli("report")).stdout).toMatch(/Right by the engine +66\.7% \(2 of 3\)/);
});

test("without gold, an answer is graded against the derived one", async ({ app }) => {
  const rows = REALIST.map(({ answer: _gold, ...row }) => row);
  expect(await app.records("check", "--json", app.file("a.jsonl", rows))).toMatchObject([
    { derivedAnswer: "basket", order: 1, correct: false, gradedAgainst: "derived" },
    { correct: true, verdict: "control" },
    { correct: true },
    { derivedAnswer: null, correct: null, abstention: { text: "The fog juggled rumours." } },
  ]);
});

test("importing a dataset that shares stories with another warns of it", async ({ app }) => {
  await app.import("train.jsonl", ITEMS.slice(0, 1));
  const numbered = STORY.replace(/^/gm, (_, at) => `${STORY.slice(0, at).split("\n").length} `);
  const { notices } = await app.import("test.jsonl", [{ ...ITEMS[1], story: numbered }]);
  expect(notices).toEqual([expect.stringContaining('shares stories with "train" (1)')]);
});

test("overriding a convention checks the runs again, and moves no label", async ({ app }) => {
  const story = `${STORY}\nInes entered the loft.`;
  const { runs, datasets } = await app.import("a.jsonl", [{ ...REALIST[0], story }]);
  await app.serve();
  const { setConvention, getDataset, listDatasetRows, putLabel } = app.source.workbench;
  const id = `${runs[0].id}-1`;
  await putLabel(id, { label: "shortcut" });
  expect(await app.source.getTrace(id)).toMatchObject({ derivedAnswer: "basket" });

  await setConvention(datasets[0].id, "tomi");
  const contradicted = filter("gold=contradicted");
  const total = async () => (await app.source.getFacets(contradicted)).total;
  await expect.poll(total, { timeout: 60_000 }).toBe(1);
  expect((await getDataset(datasets[0].id)).audit.contradicted.hits).toBe(1);
  expect((await listDatasetRows(datasets[0].id, contradicted)).items).toHaveLength(1);
  expect(await app.source.getTrace(id)).toMatchObject({
    convention: "tomi",
    derivedAnswer: "sack",
    labels: [{ label: "shortcut" }],
  });

  await app.import("b.jsonl", [{ ...REALIST[0], story, model: "later" }]);
  expect(await total()).toBe(2);
});

test.skipIf(!hasSharedData)(
  "each figure of a real run opens exactly its traces",
  async ({ app }) => {
    const files = sharedFiles("traces-hitom-grpo").filter((file) => /-(0\.5|3)B/.test(file));
    const ids = (await app.records("import", "--json", ...files)).map(({ runs }) => runs[0].id);
    const [report] = await app.records("report", "--json", ...ids);
    const findings = ids.map(async (id) => /without tracking/.test(await app.output("report", id)));
    expect(await Promise.all(findings)).toEqual([true, false]);
    await app.serve();
    expect(report.runs).toEqual(await app.source.listRuns());
    expect(report.comparison).toEqual(await app.source.compareRuns(ids));

    for (const { id, summary } of report.runs) {
      const count = async (query: string) =>
        (await app.source.getFacets(filter(`run=${id}&asks=belief&${query}`))).total;
      const { belief, shortcuts, whereAllFail } = summary.checks;
      expect(await count("outcome=right")).toBe(belief.accuracy.hits);
      expect(await count("verdict=genuine")).toBe(belief.genuine.hits);
      expect(await count("fails=all")).toBe(whereAllFail.accuracy.n);
      for (const { name, explains, whereItFails } of shortcuts) {
        expect(await count(`follows=${name}`)).toBe(explains.hits);
        expect(await count(`fails=${name}`)).toBe(whereItFails.accuracy.n);
      }
    }
  },
);
