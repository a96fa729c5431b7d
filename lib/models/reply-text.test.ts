import fc from "fast-check";
import { expect, it } from "vitest";
import { ReplyText } from "./reply-text.ts";

function gather(pieces: string[], prefill: string | null = null): string {
  let heard = "";
  const reply = new ReplyText({ prefill, stopAfter: ["</answer>"] }, (text) => {
    heard += text;
  });
  for (const piece of pieces) reply.append(piece);
  expect(heard).toBe(reply.output);
  return reply.output;
}

it("ends after the stop string", () => {
  expect(gather(["jar</answer>\nMore", " text"])).toBe("jar</answer>");
});

it("does not stop at an answer drafted while thinking", () => {
  const text = "<answer>box</answer>? No.</think><answer>jar</answer>";
  expect(gather([text, "More"], "<think>")).toBe(text);
});

it("gives the same output however the text is cut", () => {
  const part = fc.constantFrom("<think>", "</think>", "</answer>", "</ans", "wer>", "é", "🔑");
  const sameWhenCut = fc.property(fc.array(part), (parts) => {
    expect(gather([...parts.join("")])).toBe(gather([parts.join("")]));
  });
  fc.assert(sameWhenCut, { seed: 1 });
});
