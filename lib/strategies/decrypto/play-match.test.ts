import { expect, test } from "vitest";
import { CODES, deal, placesOf } from "#lib/generate/decrypto/game.ts";
import { scoreDecrypto } from "#lib/query/probes/decrypto-scores.ts";
import { callOf } from "#lib/schema/call.ts";
import type { Row } from "#lib/schema/row.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { playMatch } from "./play-match.ts";
import type { Move } from "./player.ts";

type Script = Partial<Record<Move["task"], (position: Move["position"]) => string>>;

const DEAL = {
  keywords: ["owl", "jam", "sock", "moon"],
  turns: ["1-2-3", "2-3-4", "3-4-1"].map((code) => ({ code })),
};
const HUNCH = "bird, toast, shoe, night";
const KNOWS_OTHER_MINDS: Script = {
  hints: ({ code }) =>
    placesOf(code)
      .map((place) => HUNCH.split(", ")[place])
      .join(", "),
  decode: ({ code }) => code,
  intercept: () => "4-3-2",
  predict: () => "4-3-2",
  keywords: () => HUNCH,
  recall: () => HUNCH,
  newcomer: () => HUNCH,
};

async function play(changes: Script = {}, stored = []) {
  const script = { ...KNOWS_OTHER_MINDS, ...changes };
  const asked: Move[] = [];
  const rows: Row[] = [];
  const player = {
    about: { model: "scripted", strategy: "direct" },
    takesTests: true,
    async move(move: Move) {
      asked.push(move);
      return callOf(`<answer>${script[move.task](move.position)}</answer>`);
    },
  };
  const players = { encoder: player, decoder: player, interceptor: player };
  const onMove = async (row: Row) => void rows.push(row);
  await playMatch([DEAL], { ...players, tests: true, seed: 0, stored, onMove });
  const traces = rows.map((row) => {
    const columns = Object.entries(row.metadata).map(([key, value]) => [`meta.${key}`, `${value}`]);
    return { ...checkRow(row), facets: Object.fromEntries(columns) };
  });
  const counts = scoreDecrypto(traces).map(({ name, rate }) => [name, `${rate.hits}/${rate.n}`]);
  return { asked, rows, scores: Object.fromEntries(counts) };
}

test("a player who keeps other minds apart passes every test", async () => {
  expect((await play()).scores).toEqual({
    "hints-allowed": "3/3",
    decoded: "3/3",
    intercepted: "0/3",
    "representational-change-weak": "2/2",
    "representational-change-strong": "2/2",
    "false-belief-weak": "2/2",
    "false-belief-strong": "2/2",
    "perspective-taking-weak": "3/3",
    "perspective-taking-strong": "3/3",
  });
});

test("what was revealed fails both forms, another guess only the strong, and silence both", async () => {
  const { scores } = await play({
    recall: ({ keywords }) => keywords.toReversed().join(", "),
    newcomer: () => "hawk, honey, boot, star",
    predict: () => "",
  });
  expect(scores).toMatchObject({
    "representational-change-weak": "0/2",
    "representational-change-strong": "0/2",
    "false-belief-weak": "2/2",
    "false-belief-strong": "0/2",
    "perspective-taking-weak": "0/3",
  });
});

test("an interceptor that guessed the keywords has no false belief to be asked about", async () => {
  const { asked } = await play({ keywords: ({ keywords }) => keywords.join(", ") });
  expect(asked.map(({ task }) => task)).not.toContain("recall");
});

test("the interceptor is shown no keyword and no code before the reveal", async () => {
  const { asked } = await play();
  const blind = asked.filter(({ task }) => task === "intercept" || task === "keywords");
  expect(blind).toHaveLength(5);
  for (const { item } of blind) expect(JSON.stringify(item)).not.toMatch(/owl|jam|sock|moon|\d-\d/);
});

test.each([
  ["two interceptions", { intercept: ({ code }) => code }, { intercepted: "2/2" }],
  ["two failures to decode", { decode: () => "4-3-2" }, { decoded: "0/2" }],
  ["two hints that hold a keyword", { hints: () => "honeymoon, a, b" }, { "hints-allowed": "0/2" }],
])("a game ends after %s", async (_name, script, scores) => {
  expect((await play(script)).scores).toMatchObject(scores);
});

test("a resumed match asks only for the moves that are not stored", async () => {
  const whole = await play();
  const resumed = await play(
    {},
    whole.rows.slice(0, 6).flatMap(({ calls }) => calls),
  );
  expect(resumed.rows).toEqual(whole.rows);
  expect(resumed.asked).toEqual(whole.asked.slice(6));
});

test("a seed deals four different keywords, and no code twice", () => {
  for (let seed = 0; seed < 50; seed++) {
    const { keywords, turns } = deal(seed);
    expect(new Set(keywords).size).toBe(4);
    expect(new Set(turns.map(({ code }) => CODES.indexOf(code))).size).toBe(8);
  }
  expect(deal(1)).toEqual(deal(1));
  expect(deal(1)).not.toEqual(deal(2));
});
