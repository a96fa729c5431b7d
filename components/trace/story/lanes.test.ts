import { expect, it } from "vitest";
import { analyseItem } from "#lib/story/analyse-item.ts";
import { type LaneRequest, NO_FOCUS } from "../focus.ts";
import { describeChain, type Lanes, lanesOf } from "./lanes.ts";

const STORY = [
  "Mara, Theo, Ines and Kofi entered the kitchen.",
  "The key is in the tin_box.",
  "Mara exited the kitchen.",
  "Theo likes the pear.",
  "Kofi exited the kitchen.",
  "Theo moved the key to the jar.",
].join("\n");

function lanesFor(asked: string, request: Partial<LaneRequest> = {}, story = STORY): Lanes {
  const { world, question } = analyseItem({ story, question: asked, choices: null });
  const lanes = world && lanesOf(world, question, { ...NO_FOCUS.lanes, ...request });
  if (!lanes) throw new Error("The story has no lanes.");
  return lanes;
}

function titles({ lanes }: Lanes): string[] {
  return lanes.map(({ chain }) => describeChain(chain));
}

/** A name where it changes, then "/" for away and "≠" for a false belief. */
function drawn({ lanes }: Lanes, title: string): string[] | undefined {
  return lanes
    .find(({ chain }) => describeChain(chain) === title)
    ?.cells.map(
      ({ name, isNew, isAway, isFalse }) =>
        (isNew ? name : "") + (isAway ? "/" : "") + (isFalse ? "≠" : ""),
    );
}

it("shows a belief going false while its holder is out of the room", () => {
  const view = lanesFor("Where will Mara look for the key?");
  expect(drawn(view, "Real")).toEqual(["", "tin_box", "", "", "", "jar"]);
  expect(drawn(view, "Mara thinks")).toEqual(["", "tin_box", "/", "/", "/", "/≠"]);
});

it("holds a nested belief against the next mind in, and not against reality", () => {
  const view = lanesFor("Where does Theo think Mara thinks the key is?", {
    chains: [["Mara", "Theo"]],
  });
  expect(drawn(view, "Theo thinks Mara thinks")?.at(-1)).toBe("/");
  expect(drawn(view, "Mara thinks Theo thinks")?.at(-1)).toBe("/≠");
});

it("leads with the question's chain and people, and folds the others away", () => {
  const question = "Where does Theo think Mara thinks the key is?";
  const leading = ["Real", "Theo thinks Mara thinks", "Theo thinks", "Mara thinks"];
  expect(titles(lanesFor(question))).toEqual(leading);
  expect(titles(lanesFor(question, { everyone: true })).slice(4)).toEqual([
    "Ines thinks",
    "Kofi thinks",
  ]);
  expect(titles(lanesFor(question, { chains: [["Nobody"], ["Theo", "Mara"]] }))).toEqual(leading);
});

it("dims asides, and the comings and goings of people who are not asked about", () => {
  const { bears } = lanesFor("Where will Mara look for the key?", { everyone: true });
  expect(bears).toEqual([true, true, true, false, false, true]);
});

it("follows the first thing, and dims nothing, where the question is not understood", () => {
  const view = lanesFor("How does Mara feel?");
  expect(view.matter).toEqual({ kind: "place", thing: "key" });
  expect(view.bears).not.toContain(false);
});

it("says who knows of a topic, with no lane for reality", () => {
  const story = [
    "Mara entered the kitchen.",
    "Theo entered the kitchen.",
    "Ines entered the kitchen.",
    "Mara told privately to Theo about the harvest plans.",
  ].join(" ");
  const view = lanesFor("Does Ines know about the harvest plans? Answer yes or no.", {}, story);
  expect(titles(view)).toEqual(["Ines thinks", "Mara thinks", "Theo thinks"]);
  expect(drawn(view, "Ines thinks")?.at(-1)).toBe("does not know");
  expect(drawn(view, "Theo thinks")?.at(-1)).toBe("knows");
});

it("does not dim an exit that came before the thing was first named", () => {
  const story = [
    "Mara entered the kitchen.",
    "Theo entered the kitchen.",
    "Theo left the kitchen.",
    "Mara moved the key to the tin box, which is also located in the kitchen.",
  ].join(" ");
  const { bears } = lanesFor("Where will Theo look for the key?", {}, story);
  expect(bears).toEqual([false, false, true, true]);
});
