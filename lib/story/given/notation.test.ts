import fc from "fast-check";
import { expect, test } from "vitest";
import { EVENT_FIELDS, EventKind, type EventLine } from "#lib/schema/given-events.ts";
import { readItem } from "../analyse-item.ts";
import { readEvents, writtenLines } from "./notation.ts";

const SEEDED = { seed: 9, numRuns: 300 };
const name = fc.constantFrom("Ada", "Ben", "tin box", "coin", "hall", "Zoë", "__proto__");
const event = fc.constantFrom(...EventKind.options).chain((kind) =>
  fc.record({
    sentence: fc.nat(3),
    kind: fc.constant(kind),
    names: fc.tuple(...EVENT_FIELDS[kind].map(() => name)),
  }),
);

function writeEvent({ sentence, kind, names }: EventLine): string {
  return `${sentence + 1}: ${kind}(${names.filter(Boolean).join(", ")})`;
}

test("what is written reads back", () => {
  fc.assert(
    fc.property(fc.array(event), (events) => {
      expect(readEvents(events.map(writeEvent).join("\n"), 4)).toEqual(events);
    }),
    SEEDED,
  );
});

test("the engine answers or abstains on any events, however senseless", () => {
  const questions = ["Where will Ada look for the coin?", "Does Ada believe the coin is hall?"];
  fc.assert(
    fc.property(fc.array(event), fc.constantFrom(...questions), (lines, question) => {
      const item = { story: "One. Two. Three. Four.", question, choices: null, events: { lines } };
      const { answer, abstention } = readItem(item);
      expect(answer === null).toBe(abstention !== null);
    }),
    SEEDED,
  );
});

test("a model's decorations are passed over, and its thinking is not read", () => {
  const reply = [
    "<think>1: leave(Cy)</think><events>",
    "```",
    '- 1. `Move("Ada", coin, vase)`;',
    "2: state(pot, hot, and full)",
    "```",
    "</events>3: leave(Ada)",
  ];
  expect(readEvents(reply.join("\r\n"), 3)).toEqual([
    { sentence: 0, kind: "move", names: ["Ada", "coin", "vase"] },
    { sentence: 1, kind: "state", names: ["pot", "hot, and full"] },
  ]);
});

test.each(["0: leave(Ada)", "4: leave(Ada)", "1: ponder(Ada)", "1: in(coin)", "Ada leaves."])(
  "%s is kept as a line that was not read",
  (line) => {
    expect(writtenLines(line, 3)).toEqual([{ start: 0, end: line.length, event: null }]);
  },
);
