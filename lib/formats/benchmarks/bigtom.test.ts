import fc from "fast-check";
import { expect, test } from "vitest";
import { benchmarkFixture, fileOf, read, readAll, readBenchmark } from "../testing/files.ts";

const TEMPLATE = benchmarkFixture("bigtom.csv");
const CONDITION = benchmarkFixture("bigtom-condition.csv");
const OPENING =
  "Ilse keeps bees on a roof. Ilse wants to sell honey today. Ilse sees a full jar on the sill.";

test.each([
  [
    "forward_belief",
    "true_belief",
    "A crow tips the honey out. Ilse sees the crow do it.",
    /empty/,
  ],
  ["forward_action", "false_belief", "A crow tips the honey out. Ilse misses the crow.", /pack/],
  ["forward_belief", "true_control", "A bus goes by. Ilse hears the bus.", /full/],
  [
    "backward_belief",
    "true_belief",
    "A crow tips the honey out. Ilse fetches more honey.",
    /empty/,
  ],
  ["backward_belief", "false_control", "A bus goes by. Ilse packs the jar.", /full/],
])("a template gives %s under %s", async (inference, condition, ending, answer) => {
  const { rows } = await readBenchmark("bigtom.csv");
  const pair = rows.filter(
    ({ metadata }) => metadata.question_type === inference && metadata.condition === condition,
  );
  expect(pair.map((row) => [row.metadata.initial_belief, row.story])).toEqual([
    ["hidden", `${OPENING} ${ending}`],
    ["stated", `${OPENING} Ilse believes that the jar is full. ${ending}`],
  ]);
  for (const row of pair) expect(row.answer).toMatch(answer);
});

test("a condition's file gives the same row as the template, link and order included", async () => {
  const name = "conditions/0_forward_belief_false_belief/stories.csv";
  const { rows, dataset } = await readAll({
    ...fileOf(name, CONDITION),
    isUpload: true,
    cameWith: [],
  });
  expect(dataset.name).toBe("BigToM · 0_forward_belief_false_belief");
  expect((await readBenchmark("bigtom.csv")).rows).toContainEqual(rows[0]);
});

test("outside its folder, a condition's file is read with a notice", async () => {
  const { rows, notices } = await read("stories.csv", CONDITION);
  expect(rows.map((row) => Object.keys(row.metadata))).toEqual([
    ["linked", "family"],
    ["linked", "family"],
  ]);
  expect(notices[0]).toContain("The condition is not known");
});

test("the seed moves the right option, and gold stays its text", async () => {
  const withSeed = (seed: number) => readAll({ ...fileOf("bigtom.csv", TEMPLATE), seed });
  const [first, second] = await Promise.all([withSeed(0), withSeed(1)]);
  const positions = ({ rows }: typeof first) =>
    rows.map(({ choices, answer }) => choices?.indexOf(answer ?? ""));
  expect(new Set(positions(first))).toEqual(new Set([0, 1]));
  expect(positions(second)).not.toEqual(positions(first));
  expect(second.rows.map((row) => row.answer)).toEqual(first.rows.map((row) => row.answer));
  expect(second.dataset.name).toBe("BigToM · seed 1");
  expect(second.notices).toContainEqual(expect.stringContaining("shuffled with seed 1"));
});

test("a row's options do not depend on the rows around it", async () => {
  const reversed = CONDITION.trim().split("\n").reverse().join("\n");
  const property = fc.asyncProperty(fc.nat(), async (seed) => {
    const rowsOf = async (text: string) => (await readAll({ ...fileOf("a", text), seed })).rows;
    expect((await rowsOf(reversed)).reverse()).toEqual(await rowsOf(CONDITION));
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test.each([
  [TEMPLATE + TEMPLATE.replace(";A bus goes by.", ";"), "row 2: field 15"],
  [TEMPLATE + TEMPLATE.replace(" A crow tips the honey out.", ""), "row 2: a template's story"],
  [`${CONDITION}Ilse waits.;Does she?;Ilse does.`, "row 3: a row needs a story"],
])("a damaged row is named", async (content, message) => {
  await expect(read("a.csv", content)).rejects.toThrow(`a.csv, ${message}`);
});

test("a classic table is credited by its wording, and its first option is gold", async () => {
  const { rows, dataset } = await readBenchmark("classic.csv");
  expect(dataset).toMatchObject({ credit: "Ullman", republishing: "unknown" });
  expect(rows.map((row) => row.answer)).toEqual(["she has no guess", "tea"]);
  expect(rows[0]?.choices?.toSorted()).toEqual(["buttons", "she has no guess", "tea"]);
});

test("anyone else's table without a header is not guessed at", async () => {
  await expect(read("a.csv", "Mina leaves the shed.;Who left?;Mina;It was Mina.")).rejects.toThrow(
    'no "story" column',
  );
});

test("all the stories of a template are one family", async () => {
  const { rows } = await readBenchmark("bigtom.csv");
  expect(new Set(rows.map(({ story }) => story)).size).toBeGreaterThan(10);
  expect([...new Set(rows.map(({ metadata }) => metadata.family))]).toEqual([expect.any(String)]);
});
