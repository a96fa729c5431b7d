import { expect, test } from "vitest";
import { callOf } from "#lib/schema/call.ts";
import { readEvents } from "#lib/story/given/notation.ts";
import { KILN_EVENTS, KILN_ITEM, KILN_ROW } from "#lib/testing/prose-rows.ts";
import { checkRow } from "./check-row.ts";

const NOTICED = KILN_EVENTS.replace("miss", "notice");

function check(listed: string | null, output = KILN_ROW.output, origin = "edited", item = {}) {
  const lines = readEvents(listed ?? "", 4);
  const events = listed === null ? null : { origin, lines, proposal: null, updatedAt: "" };
  const about = { model: null, strategy: null, sourceId: null, metadata: {} };
  return checkRow({ ...KILN_ITEM, ...item, ...about, calls: [callOf(output)], events });
}

const reply = (steps: string, answer: string) =>
  `<think>\n${steps}\n</think>\n<answer>${answer}</answer>`;

test("without events the checker abstains on prose", () => {
  expect(check(null)).toMatchObject({
    eventsFrom: null,
    derivedAnswer: null,
    verdict: "unchecked",
  });
});

test("the answer follows from who perceived the change", () => {
  expect(check(KILN_EVENTS).derivedAnswer).toBe(KILN_ITEM.answer);
  expect(check(NOTICED).derivedAnswer).toBe("Ines believes the kiln is cold.");
});

test("a state in other words is found by ruling out the one that matches", () => {
  const glowing = KILN_EVENTS.replace("hot", "glowing");
  expect(check(glowing).derivedAnswer).toBe(KILN_ITEM.answer);
  expect(check(glowing.replace("cold", "off")).derivedAnswer).toBeNull();
});

test.each([
  ["genuine", KILN_ROW.output],
  ["genuine", reply("Ines fails to notice the power cut.", "B")],
  ["unchecked", reply("Ines does not see any change to the hot kiln.", "B")],
  ["unchecked", reply("Ines sees that the kiln is hot.\nThe last option is usually right.", "B")],
  ["mistaken", reply("Ines saw the power cut.", "A")],
  ["gap", reply("Ines still believes the kiln is hot.", "A")],
  ["unchecked", reply("Potters tend to be hopeful about their kilns.", "B")],
  ["unchecked", reply("If Ines saw the power cut, she would be upset.", "B")],
])("steps are checked against the events: %s", (verdict, output) => {
  expect(check(KILN_EVENTS, output)).toMatchObject({ verdict, eventsFrom: "edited" });
});

test("a model's events that contradict gold convict nobody", () => {
  const record = check(NOTICED, KILN_ROW.output, "model");
  expect(record).toMatchObject({ outcome: "right", verdict: "unchecked", eventsFrom: "model" });
  expect(record.firstError).toBeNull();
});

test("without gold, a person's events grade an answer and a model's do not", () => {
  const outcome = (origin) => check(KILN_EVENTS, KILN_ROW.output, origin, { answer: null }).outcome;
  expect([outcome("edited"), outcome("model")]).toEqual(["right", "ungraded"]);
});

test.each([
  [KILN_EVENTS, "Is Ines aware that the kiln is cold?", "no"],
  [NOTICED, "Is Ines aware that the kiln is cold?", "yes"],
  [NOTICED, "Is Ines aware that the kiln is hot?", null],
  [NOTICED, "Is Ines aware that the kiln is not cold?", null],
  [NOTICED, "Does Ines know who made the kiln cold?", null],
  [NOTICED, "Does Ines know that the kiln is for sale?", null],
])("awareness is of the state that is asked about: %#", (events, question, answer) => {
  const item = { question, choices: null, answer: null };
  expect(check(events, "", "edited", item).derivedAnswer).toBe(answer);
});
