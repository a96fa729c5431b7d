import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { analyseItem, analyseStory } from "#lib/story/analyse-item.ts";
import type { StoryQuestion } from "#lib/story/question.ts";
import type { World } from "#lib/story/world.ts";
import { describeRule } from "./describe.ts";
import { generalise } from "./generalise.ts";
import type { RuleLogic } from "./logic.ts";
import { inConflict, predict } from "./predictions.ts";
import { readRule } from "./read/read-rule.ts";
import { locate, testRule } from "./test-rule.ts";

const OPENING = "Ida and Ravi are in the attic. The comb is in the trunk.";
const STORIES = {
  watched: `${OPENING} Ravi moves the comb to the vase.`,
  missed: `${OPENING} Ida leaves. Ravi moves the comb to the vase. Ida comes back.`,
  liedTo: `${OPENING} Ida leaves. Ravi moves the comb to the vase. Ida comes back. Ravi tells Ida that the comb is in the crate.`,
  spied: `${OPENING} Ida leaves. Ravi moves the comb to the vase. Ida watches through the window.`,
};

const worldOf = (story: string) => analyseStory(story).world as World;
const run = (rule: string, story = STORIES.missed) => testRule(rule, worldOf(story));

describe("a rule's status where the move is watched, missed, lied about and spied on", () => {
  it.each([
    [
      "If someone sees an item being moved, they think it is in the new spot.",
      "holds holds holds holds",
    ],
    ["Anyone who misses a move keeps their old belief.", "idle holds fails idle"],
    [
      "Anyone who misses a move keeps their old belief unless they are told.",
      "idle holds holds idle",
    ],
    ["Out of the room -> does not see the move", "idle holds holds fails"],
    ["A person knows of a move only if they are present for it.", "idle holds holds fails"],
    [
      "If someone sees the move, they falsely believe it is in the new place.",
      "fails fails fails fails",
    ],
    ["If someone sees the move, they doubt it is in the new place.", "fails fails fails fails"],
    ["People look where they last saw the thing.", "holds holds fails holds"],
    ["If a thing is moved, everybody knows its new location.", "holds fails fails holds"],
    ["believes(X, in(O, L)) => looks(X, L)", "holds holds holds holds"],
    ["**Trust:** a listener who is told a location will believe it.", "idle idle holds idle"],
    ["If A lies to B, then A believes the object is where it really is.", "idle idle holds idle"],
    [
      "When A moves it while B is away, A thinks B will look in the old place.",
      "idle holds fails holds",
    ],
    ["If a person secretly watches the move, it is seen by that person.", "idle idle idle holds"],
    ["Upon returning, a person knows where the object is.", "idle fails fails idle"],
    [
      "If Ida was gone when Ravi moved the comb, she will search the trunk.",
      "idle holds fails fails",
    ],
    [
      "If Ravi moves the comb from the trunk to the vase, Ida believes it is in the vase.",
      "holds fails fails holds",
    ],
    ["If Ida sees Zoltan move the comb, she will look in the vase.", "idle idle idle idle"],
  ])("of %j is %s", (rule, statuses) => {
    const found = Object.values(STORIES).map((story) => run(rule, story).status);
    expect(found.join(" ")).toBe(statuses);
  });
});

it.each([
  "Think carefully about the story.",
  "If a person leaves, they forget where the object is.",
  "If an unobservant person is in the room, they see the move.",
  "If a person misses the move, they look in the old place or the new place.",
  "If a person sees a move, they might know where it is.",
  "If someone almost sees the move, they believe it is in the new place.",
  "People only say what they believe.",
  `If a person sees it${" and sees it".repeat(60)}, they know it.`,
])("is unchecked, with a reason: %s", (rule) => {
  expect(run(rule)).toMatchObject({
    status: "unchecked",
    logic: null,
    reason: expect.stringMatching(/\.$/),
  });
});

it("says for whom and where a rule fires, and why it fails", () => {
  const { firings, reason } = run("If an object is moved, everyone knows where it is.");
  expect(firings.map(locate)).toEqual([
    { people: ["Ida"], sentence: 3, holds: false },
    { people: ["Ravi"], sentence: 3, holds: true },
  ]);
  expect(reason).toBe("After sentence 4, Ida believes trunk.");
});

it("predicts an answer only for the people asked about", () => {
  const { question } = analyseItem({
    story: STORIES.missed,
    question: "Where will Ida look for the comb?",
    choices: null,
  });
  const predicted = (rule: string) => predict(run(rule).firings, question as StoryQuestion)?.place;
  expect(predicted("People look where they last saw the thing.")).toBe("trunk");
  expect(predicted("People look where the thing really is.")).toBe("vase");
  expect(predicted("Whoever moves a thing knows where it is.")).toBeUndefined();
});

it("finds two rules in conflict only where they cannot both be right", () => {
  const { firings } = run("If a person misses a move, they believe it is in the old place.");
  expect(
    inConflict(firings, run("If a thing is moved, everyone knows its new place.").firings),
  ).toBe(true);
  expect(inConflict(firings, run("People look where they last saw it.").firings)).toBe(false);
});

describe("equivalent rules share one general form", () => {
  const generalForm = (rule: string) => {
    const { logic, firings } = run(rule);
    return describeRule(generalise(logic as RuleLogic, firings) as RuleLogic);
  };
  const groups = [
    [
      "If a person does not see the move, they keep their belief.",
      "Someone who fails to notice an item being relocated still thinks it is in the original place.",
      "If Ida didn't see Ravi move the comb to the vase, she believes it is in the trunk.",
    ],
    ["If X sees O moved to L, then X believes O is in L.", "Witnesses a move → updates belief"],
    [
      "If a person believes an object is in a place, they look there.",
      "People search where they think it is.",
    ],
    [
      "If a person leaves before the move, they miss it.",
      "Anyone who is absent when it is moved does not see the move.",
    ],
  ];

  it("and others do not", () => {
    const forms = groups.map((group) => new Set(group.map(generalForm)));
    expect(forms.map(({ size }) => size)).toEqual([1, 1, 1, 1]);
    expect(new Set(forms.flatMap((form) => [...form])).size).toBe(groups.length);
  });
});

describe("whatever the words", () => {
  const words =
    `if then unless only not a person someone they Ida Ravi A X L sees misses leaves returns believes knows looks
    tells lies keeps moves the object it comb vase there where last old new place belief and or who when before , -> ( )`.split(
      /\s+/,
    );
  const soup = fc.array(fc.constantFrom(...words), { maxLength: 14 }).map((list) => list.join(" "));
  const options = { seed: 4, numRuns: 1500 };

  it("a rule is read or refused, with a story or without", () => {
    fc.assert(
      fc.property(soup, (rule) => {
        expect(["read", "unread"]).toContain(readRule(rule, null).kind);
        const { logic, firings } = run(rule, STORIES.liedTo);
        const general = logic && generalise(logic, firings);
        if (general) expect(describeRule(general)).not.toMatch(/Ida|Ravi|undefined|null/);
      }),
      options,
    );
  });

  it("renaming the people changes no status", () => {
    const renamed = (text: string) => text.replaceAll("Ida", "Noor").replaceAll("Ravi", "Piet");
    fc.assert(
      fc.property(soup, (rule) => {
        expect(run(renamed(rule), renamed(STORIES.liedTo)).status).toBe(
          run(rule, STORIES.liedTo).status,
        );
      }),
      options,
    );
  });
});
