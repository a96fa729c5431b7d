import { expect, test } from "vitest";
import { toColumnMap } from "./map-option.ts";

test.each([
  ["story=text, Output=reply.text", { story: "text", output: "reply.text" }],
  ["story=Text, in full,id=qprop=id", { story: "Text, in full", id: "qprop=id" }],
  ["text=story", { story: "text" }],
  ["prompt=question", { prompt: "question" }],
  ["answer=", { answer: "" }],
])("--map %s", (text, map) => {
  expect(toColumnMap(text)).toEqual(map);
});

test("flags add up, and a field has one column", () => {
  expect(toColumnMap("id=n", { story: "a" })).toEqual({ story: "a", id: "n" });
  expect(() => toColumnMap("story=b", { story: "a" })).toThrow("two columns");
});

test.each(["story", "tale=text"])("--map %s lists the fields", (text) => {
  expect(() => toColumnMap(text)).toThrow("story, question, prompt");
});
