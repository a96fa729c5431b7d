import fc from "fast-check";
import { expect, it } from "vitest";
import { TokenText } from "./token-text.ts";

/** A token a byte, and the opening space dropped as SentencePiece does. */
const decode = (tokens: number[]): string => Buffer.from(tokens).toString().replace(/^ /, "");

it("streams any text whole, with its spaces and no half characters", () => {
  const words = fc.array(fc.string({ unit: "grapheme", maxLength: 3 }));
  const streamsWhole = fc.property(words, (parts) => {
    const original = ` ${parts.join(" ")}`;
    const text = new TokenText(decode, [...Buffer.from(">")]);
    const pieces = [...Buffer.from(original)].map((token) => text.push(token));
    expect(pieces.join("") + text.unfinished()).toBe(original);
  });
  fc.assert(streamsWhole, { seed: 1 });
});
