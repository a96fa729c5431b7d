import { expect, it } from "vitest";
import { storySentences } from "./story-sentences.ts";

it("splits by lines and then sentences, with line numbers apart", () => {
  expect(
    storySentences("Read this.\n1 Mr. Lee left. Bo stayed.\n\n2 Bo likes the jar\n***"),
  ).toEqual([
    { text: "Read this.", marker: null },
    { text: "Mr. Lee left.", marker: "1" },
    { text: "Bo stayed.", marker: null },
    { text: "Bo likes the jar", marker: "2" },
    { text: "***", marker: null },
  ]);
});

it("leaves a number that is part of the sentence", () => {
  expect(storySentences("3 friends met.")).toEqual([{ text: "3 friends met.", marker: null }]);
});
