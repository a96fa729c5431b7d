import fc from "fast-check";
import { expect, test } from "vitest";
import { callOf } from "#lib/schema/call.ts";
import { countCodePoints, sliceCodePoints } from "#lib/text/range.ts";
import { readCall } from "#lib/trace/output/read-call.ts";
import { surroundingsOf } from "./surroundings.ts";

const PIECES = [
  ...["<think>", "</think>", "<rules>", "</rules>", "<answer>", "</answer>", "<script>"],
  ...["\n", " ", "\n1. ", "\n7) ", "\n**Step 3:** ", "\n## Plan\n", "\nAnswer: "],
  ...["🧺 Mara left.", "x < y", "If she leaves, then she misses it."],
];

test("the parts and what surrounds them hold every word and tag of an output, in order", () => {
  const outputs = fc.array(fc.constantFrom(...PIECES), { maxLength: 25, size: "max" });
  const wordsOf = (text: string): string => text.replace(/[^\p{L}\p{N}<]/gu, "");
  const property = fc.property(outputs, (pieces) => {
    const output = pieces.join("");
    const { rules, steps } = readCall(callOf(output), 0, null);
    const parts = [...rules, ...steps].sort((a, b) => a.start - b.start);
    const { before, after, ending } = surroundingsOf([output], parts);

    for (const { start, text } of [...before.values(), ...after.values()]) {
      expect(sliceCodePoints(output, start, start + countCodePoints(text))).toBe(text);
    }
    const shown = parts.flatMap((part) => [
      before.get(part)?.text,
      part.marker,
      part.text,
      after.get(part)?.text,
    ]);
    expect(wordsOf([...shown, ending?.text].join(""))).toBe(wordsOf(output));
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});
