import fc from "fast-check";
import { expect, test } from "vitest";
import { isTomscopeError } from "#lib/schema/errors.ts";
import { type JsonChooser, type JsonPart, JsonScanner } from "./json-scanner.ts";

const PLACE = { file: { path: "log.json", name: "log.json" } };
const SEEDED = { seed: 6, numRuns: 300 };

function scan(text: string, choose: JsonChooser, chunkLength = text.length): JsonPart[] {
  const scanner = new JsonScanner(PLACE, choose);
  const parts: JsonPart[] = [];
  for (let at = 0; at < text.length; at += chunkLength) {
    parts.push(...scanner.scan(text.slice(at, at + chunkLength)));
  }
  return [...parts, ...scanner.finish()];
}

const underData: JsonChooser = ([key, position]) => {
  if (key !== undefined && key !== "data") return "skip";
  return position === undefined ? "enter" : "take";
};

const text = fc.string({ unit: fc.constantFrom(...'"\\{}[],:\n aé😀') });
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.integer(),
    fc.constantFrom(null, true, 1.5e-7),
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(text, tie("value"), { maxKeys: 4, noNullPrototype: true }),
  ),
}));

test("the records under a key are the same however the text is laid out and cut into chunks", () => {
  const layout = fc.record({ indent: fc.nat(2), chunkLength: fc.integer({ min: 1, max: 9 }) });
  fc.assert(
    fc.property(fc.array(value), value, layout, (data, other, { indent, chunkLength }) => {
      const json = JSON.stringify({ before: other, data, after: other }, null, indent);
      expect(scan(json, underData, chunkLength).map((part) => part.value)).toEqual(data);
    }),
    SEEDED,
  );
});

test("a document that is cut short anywhere is refused", () => {
  fc.assert(
    fc.property(fc.array(value), fc.nat(), (data, cut) => {
      const json = JSON.stringify({ data, after: data });
      const start = json.slice(0, 1 + (cut % (json.length - 1)));
      expect(() => scan(start, underData)).toThrow(/^log\.json, line 1: /);
    }),
    SEEDED,
  );
});

test("any other text is read or refused in our own words", () => {
  fc.assert(
    fc.property(text, (junk) => {
      try {
        scan(`{"data":[${junk}`, () => "enter", 3);
      } catch (error) {
        expect(isTomscopeError(error)).toBe(true);
      }
    }),
    SEEDED,
  );
});

test("a part knows its path and line, and Python's NaN is null", () => {
  expect(scan('{"a": [\n1],\n"data": [NaN,\n{"b": -Infinity}]}', underData)).toEqual([
    { path: ["data", 0], line: 3, value: null },
    { path: ["data", 1], line: 4, value: { b: null } },
  ]);
});

test("only what is taken has to fit the limit on a record", () => {
  const huge = `"${"x".repeat(33 * 1024 * 1024)}"`;
  expect(scan(`{"events": ${huge}, "data": [1]}`, underData, 1 << 20)).toHaveLength(1);
  expect(() => scan(`{"data": [${huge}]}`, underData, 1 << 20)).toThrow("limit of 32 MB");
});
