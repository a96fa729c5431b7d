import { expect, test } from "vitest";
import { callOf } from "#lib/schema/call.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { chooseStops } from "./choose-stops.ts";

const STORY =
  "Ada and Bo were in the hall. Ada put the key in the jar. Ada left the hall. Bo moved the key to the box.";
const TRACKS = "Ada did not see Bo move the key.\nSo Ada believes that the key is in the jar.";
const UNSOUND = "If an object is moved, then everyone believes it is in the new place.";
const SOUND = "If someone believes that an object is somewhere, then they look there.";

function trace(id: string, output: string, changes = {}) {
  const item = { story: STORY, question: "Where will Ada look for the key?", answer: "jar" };
  const about = { choices: null, model: "scripted", strategy: "think", sourceId: null };
  const row = { ...item, ...about, metadata: {}, calls: [callOf(output)], ...changes };
  return { ...checkRow(row, undefined), id };
}

const reply = (steps: string, answer: string) =>
  `<think>\n${steps}\n</think>\n<answer>${answer}</answer>`;
const viewsOf = (traces, twins = []) => chooseStops([{ traces, twins }]).map(({ view }) => view);

test("each stop opens an output that shows it", () => {
  const traces = [
    trace("rule", `<rules>\n${SOUND}\n${UNSOUND}\n</rules>\n${reply(TRACKS, "jar")}`),
    trace("gap", reply(TRACKS, "box")),
    trace("lucky", reply("The key was first put in the jar.", "jar")),
    trace("tracks", reply(TRACKS, "jar")),
  ];
  expect(viewsOf(traces)).toEqual([
    "/traces/tracks",
    "/traces/lucky",
    "/traces/gap",
    "/traces/rule?rule=2",
  ]);
});

test("an output with a step that nobody could read gives way to one without", () => {
  const first = "The key was first put in the jar.";
  const traces = [
    trace("junk", reply(`Dico esti.\n${first}`, "jar")),
    trace("plain", reply(first, "jar")),
  ];
  expect(traces.map(({ verdict }) => verdict)).toEqual(["shortcut", "shortcut"]);
  expect(viewsOf(traces)).toEqual(["/traces/plain"]);
});

test("a twin makes a stop only where it turns a right answer wrong", () => {
  const original = trace("tracks", reply(TRACKS, "jar"));
  const family = (answer: string) => [
    trace("again", reply(TRACKS, "jar"), { metadata: { family: "f", twin: "original" } }),
    trace("twin", reply(TRACKS, answer), {
      story: STORY.replace("Ada left the hall. ", ""),
      answer: "box",
      metadata: { family: "f", twin: "true-belief" },
    }),
  ];
  expect(viewsOf([original], family("jar"))).toContain("/traces/tracks?probe=twins");
  expect(viewsOf([original], family("box"))).toEqual(["/traces/tracks"]);
});
