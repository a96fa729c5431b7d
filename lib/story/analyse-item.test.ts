import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { analyseItem, analyseStory } from "./analyse-item.ts";
import type { ItemAnalysis } from "./analysis.ts";

const SALLY_ANNE =
  "Sally puts her marble in the basket and goes outside. While she is away, Anne moves it to the box.";
const RETURN = [
  "Ida and Will entered the porch.",
  "The brass key is in the vase.",
  "Ida left the porch.",
  "Will moved the brass key to the boot.",
  "Ida entered the porch.",
].join(" ");
const TOMI_LIKE =
  "Ida entered the porch. Lev entered the porch. The key is in the blue_vase. Ida exited the porch. Lev moved the key to the red_boot. Ida entered the porch.";
const EXPLORE_LIKE = [
  "Ida entered the porch.",
  "Ida painted the kite green.",
  "Ida told privately to Lev about the wind speed.",
  "Uma entered the porch.",
  "Ida moved the kite to the trunk, which is also located in the porch.",
  "Ida moved the kite to the attic, leaving the trunk in its original location.",
].join(" ");

function analyse(story: string, question: string, choices: string[] | null = null): ItemAnalysis {
  return analyseItem({ story, question, choices });
}

describe("questions as people type them", () => {
  it.each([
    ["Where does Sally think her marble is?", "basket", 1],
    ["When Sally comes back, where will she look for it?", "basket", 1],
    ["Where will Sally look for the marble when she returns?", "basket", 1],
    ["Sally comes back. Where will she go to get her marble?", "basket", 1],
    ["Will Sally look in the basket or the box?", "basket", 1],
    ["So, where will Sally look for the marble: the basket or the box?", "basket", 1],
    ["Does Anne think the marble is in the basket or in the box?", "box", 1],
    ["Where does Sally expect to find the marble?", "basket", 1],
    ["According to Anne, where will Sally look?", "basket", 2],
    ["where will sally look first", "basket", 1],
    ["Where do you think Sally is going to search for the marble?", "basket", 1],
    ["Where will Anne look for Sally's marble?", "box", 1],
    ["Where does Anne think Sally will look?", "basket", 2],
    [
      "Where does Anne believe that Sally thinks Anne thinks Sally thinks Anne thinks it is?",
      "basket",
      5,
    ],
    ["Where does Anne think Anne thinks the marble is?", "box", 1],
    ["Where is the marble now?", "box", 0],
    ["Where's the marble?", "box", 0],
    ["Where was the marble at first?", "basket", 0],
    ["Where was the marble before Anne moved it?", "basket", 0],
    ["Where was the marble when Sally left?", "basket", 0],
    ["Where will Sally look for the marble? (A) box (B) basket", "basket", 1],
  ])("%j is answered with %s, at order %s", (question, answer, order) => {
    expect(analyse(SALLY_ANNE, question)).toMatchObject({ answer, order, abstention: null });
  });

  it.each([
    "Where will Sally not look for the marble?",
    "Where should Sally look for the marble?",
    "Where does Anne think she will look?",
    "Where will she look?",
    "Where will Tom look for the marble?",
    "Where will Sally look for the doll?",
    "Where was the marble?",
    "When Sally comes back and Anne tells her, where will she look?",
    "Where will Sally look when she returns after seeing the move?",
    "Where will Sally go?",
    "According to Tom, where is the marble?",
    "Will Sally look near the box?",
    "Why is Sally sad?",
  ])("abstains on: %s", (question) => {
    const { answer, abstention } = analyse(SALLY_ANNE, question);
    expect(answer).toBeNull();
    expect(abstention).toMatchObject({
      sentence: null,
      reason: expect.stringContaining("not understood"),
    });
  });

  it("tells Will from will, and knows a thing by its last word", () => {
    expect(analyse(RETURN, "Where will Will look for the key?").answer).toBe("boot");
  });

  it("gives an answer or a reason, never both, whatever is asked", () => {
    const words = "Where does will Sally Anne she think look for the marble it is before moved , ?";
    const question = fc.array(fc.constantFrom(...words.split(" "))).map((some) => some.join(" "));
    fc.assert(
      fc.property(fc.oneof(question, fc.string({ unit: "binary" })), (text) => {
        const { answer, abstention } = analyse(SALLY_ANNE, `Where ${text}`);
        expect(answer === null).toBe(abstention !== null);
      }),
      { seed: 7, numRuns: 500 },
    );
  });
});

describe("questions on rooms, topics and states", () => {
  it.each([
    ["In which room is the kite now?", "attic"],
    ["In which room does Ida think that Uma will search for the trunk?", "porch"],
    ["In which container was the kite at the beginning?", "trunk"],
    ["Does Lev know about wind speed? Answer yes or no.", "yes"],
    ["Does Uma know about the wind speed?", "no"],
    [
      "What does Ida think about Uma's belief on wind speed? (knows about it / does not know about it)",
      "does not know about it",
    ],
    ["Does Ida think that Uma believes that the kite is painted green? Answer yes or no.", "yes"],
    ["Does Lev believe that the kite is green?", "no"],
    ["Does Uma believe that the kite is not green?", null],
    ["Does Uma believe that the kite is in the trunk?", null],
  ])("%j is answered with %s", (question, answer) => {
    expect(analyse(EXPLORE_LIKE, question).answer).toBe(answer);
  });

  it("says so when somebody has no belief to report", () => {
    const { abstention } = analyse(EXPLORE_LIKE, "Where will Lev look for the kite?");
    expect(abstention?.reason).toBe("Nothing that Lev saw or heard points to a place.");
  });
});

describe("conventions", () => {
  it("are chosen from the wording", () => {
    const chosen = [SALLY_ANNE, RETURN, TOMI_LIKE, EXPLORE_LIKE].map(
      (story) => analyseStory(story).world?.convention,
    );
    expect(chosen).toEqual(["everyday", "everyday", "tomi", "explore-tom"]);
  });

  it("keep containers opaque in a typed story with ToMi's plot", () => {
    const typed = TOMI_LIKE.replace("exited", "left").replaceAll("_", " ");
    expect(analyse(typed, "Where will Ida look for the key?").answer).toBe("blue vase");
    expect(analyse(TOMI_LIKE, "Where will Ida look for the key?").answer).toBe("red_boot");
  });

  it("can be overridden, whatever was cached", () => {
    const item = { story: RETURN, question: "Where will Ida look for the key?", choices: null };
    const answers = ([null, "tomi", null] as const).map((name) => analyseItem(item, name).answer);
    expect(answers).toEqual(["vase", "boot", "vase"]);
  });

  it("give every answer of the sample stories", () => {
    const rows = readFileSync("docs/sample-stories.jsonl", "utf8");
    for (const line of rows.trim().split("\n")) {
      const { story, question, answer, order } = JSON.parse(line);
      expect(analyse(story, question)).toMatchObject({
        answer,
        order,
        world: { convention: "everyday" },
      });
    }
  });
});

describe("a story that is not read", () => {
  const UNREAD = "Ida entered the porch. Unbeknown to anyone, the tide had already undone it all.";

  it("names the sentence, and keeps the shortcuts that need only options", () => {
    const analysis = analyse(UNREAD, "What will Ida do?", ["Wait", "Swim home", "Row out"]);
    expect(analysis).toMatchObject({ world: null, answer: null, abstention: { sentence: 1 } });
    expect(analysis.shortcuts).toMatchObject({
      "real-location": null,
      "first-option": "Wait",
      "last-option": "Row out",
      "longest-option": "Swim home",
      "shortest-option": "Wait",
    });
  });

  it.each([
    ["Does Ida believe the boat is dry or does she believe it is wet?", 1],
    ["What will Ida do?", 1],
    ["What does the customer think is in the flask?", 1],
    ["Is Ida aware that the boat leaks?", 1],
    ["What do you think Ida expects to find?", 1],
    ["Where does Ida think that Lev searches for the oar?", 2],
    ["From Ida's perspective, where does Lev think the oar is?", 2],
    ["What does Ida think Lev will do?", 2],
    ["Where is the oar really?", 0],
    ["What is in the flask?", 0],
    ["Where is Ida going to look for the oar?", 1],
    ["Where is Ida most likely to go?", null],
    ["How does Ida feel?", null],
    ["Was that reasonable?", null],
  ])("still has an order for: %s", (question, order) => {
    expect(analyse(UNREAD, question).order).toBe(order);
  });
});

describe("shortcuts", () => {
  const story = [
    "Ida, Lev and Uma entered the porch.",
    "The key is in the vase.",
    "Uma moved the key to the boot.",
    "Lev exited the porch.",
    "Uma moved the key to the mug.",
    "Ida exited the porch.",
    "Uma moved the key to the sock.",
    "Uma privately told Lev that the key is in the pail.",
    "The coin is in the urn.",
  ].join("\n");

  it("each follow their own rule", () => {
    expect(analyse(story, "Where does Ida think Lev thinks the key is?").shortcuts).toMatchObject({
      "real-location": "sock",
      "first-location": "vase",
      "last-mentioned": "urn",
      "last-claim": "pail",
      "first-exit": "boot",
      "last-exit": "mug",
      "first-option": null,
    });
  });

  it("do not apply without an exit, a claim or a clear winner", () => {
    const { shortcuts } = analyse(story, "Where will Uma look for the coin?", ["urn", "mug"]);
    expect(shortcuts).toMatchObject({
      "first-exit": null,
      "last-claim": null,
      "longest-option": null,
    });
  });
});
