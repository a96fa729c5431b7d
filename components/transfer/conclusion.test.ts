import { expect, test } from "vitest";
import type { Difference } from "#lib/schema/rate.ts";
import type { ProducerResult } from "#lib/schema/rules/transfer.ts";
import { conclusionOf } from "./conclusion.ts";

function gainOf(value: number): Difference {
  const interval = { low: value - 0.1, high: value + 0.1 };
  return { base: 0.5, other: 0.5 + value, value, interval, n: 40, stories: 20 };
}

function conclude(gains: Record<string, Difference>) {
  const producer = {
    leaks: { hits: 0 },
    gains: Object.entries(gains).map(([control, ruled]) => ({ control, scopes: { ruled } })),
  };
  return conclusionOf(producer as ProducerResult, "ruled");
}

test.each([
  ["They help", gainOf(0.11)],
  ["No measurable gain", gainOf(0.1)],
  ["No measurable gain", gainOf(-0.1)],
  ["They do harm", gainOf(-0.11)],
  ["Too few stories to tell", { ...gainOf(0.5), interval: null }],
  ["Nothing to compare", { ...gainOf(0), value: null, interval: null }],
])("only an interval that leaves out zero is an effect: %s", (headline, none) => {
  expect(conclude({ none }).headline).toBe(headline);
});

test("a gain is held against each control that was run", () => {
  expect(conclude({ none: gainOf(0.3), generic: gainOf(0.2), other: gainOf(0) }).evidence).toBe(
    "+30 points over no rules (+20 to +40), on 40 questions. They also beat a generic rule. They do not measurably beat another item's rules.",
  );
});
