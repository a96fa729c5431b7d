import { describe, expect, it } from "vitest";
import { inConflict } from "#lib/rules/predictions.ts";
import { type Firing, runRule } from "#lib/rules/run-rule.ts";
import { analyseItem, analyseStory } from "#lib/story/analyse-item.ts";
import { Bank, type Work } from "./bank.ts";
import { conflictExample, conflictsOf, counterexample } from "./examples.ts";
import { ruleFigures, setFigures } from "./figures.ts";
import { type GeneralRule, groupRule, portableWording } from "./grouping.ts";
import { soundnessOf } from "./holding.ts";
import { offerSet } from "./offer.ts";
import { readSetFile, writeSetFile } from "./set-text.ts";
import { STARTER_RULES } from "./starters.ts";

function finish<Value>(work: Work<Value>): Value {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}

function general(text: string): GeneralRule {
  const group = groupRule(text);
  if (!group.logic) throw new Error(`${text} ${group.reason}`);
  return group;
}

function firingsIn(story: string, { logic }: GeneralRule): Firing[] {
  const { world } = analyseStory(story);
  return (world && runRule(logic, world)) ?? [];
}

const SEES = general("If someone sees a move, then they believe the object is in the new place.");
const MISSES = general("If someone does not see a move, then they keep their old belief.");
const ACTS = general("If someone believes an object is in a place, then they look for it there.");
const ALL_KNOW = general("If an object is moved, then everyone believes it is in the new place.");

const OPENING = "Ann and Bo entered the hall. The key is in the jar. Bo likes the pear.";
const QUESTIONS = [
  "Where does Ann think the key is?",
  "Where does Bo think the key is?",
  "Where does Bo think Ann thinks the key is?",
];
const twoStories = new Bank(1, () => [
  {
    text: `${OPENING} Ann left the hall. Bo moved the key to the box. Bo left the hall.`,
    questions: QUESTIONS,
  },
  { text: `${OPENING} Bo moved the key to the box. Ann left the hall.`, questions: QUESTIONS },
]);

describe("on two stories, one with a false belief", () => {
  it("keeps what is correct apart from what is useful", () => {
    const careful = finish(ruleFigures(twoStories, MISSES));
    expect(careful).toMatchObject({
      holds: { hits: 1, n: 1 },
      coverage: { hits: 1, n: 6 },
      right: { hits: 1, n: 1 },
    });
    const bold = finish(ruleFigures(twoStories, ALL_KNOW));
    expect(bold).toMatchObject({
      holds: { hits: 1, n: 2 },
      coverage: { hits: 4, n: 6 },
      right: { hits: 3, n: 4 },
    });
    expect(bold.byDepth[1]).toMatchObject({
      depth: 2,
      holds: { n: 0 },
      coverage: { hits: 0, n: 2 },
    });
  });

  it("shrinks a counterexample until no sentence can go", () => {
    const example = finish(counterexample(twoStories, ALL_KNOW));
    const sentences = example?.story.split("\n") ?? [];
    const fails = (lines: string[]) =>
      firingsIn(lines.join("\n"), ALL_KNOW).some(({ failed }) => failed);
    expect(example?.question).toBe("Where does Ann think the key is?");
    expect(fails(sentences)).toBe(true);
    expect(sentences.filter((_, index) => fails(sentences.toSpliced(index, 1)))).toEqual([]);
    expect(finish(counterexample(twoStories, MISSES))).toBeNull();
  });

  it("finds the rules that disagree, with a story in which they do", () => {
    expect(finish(conflictsOf(twoStories, ALL_KNOW, [SEES, MISSES, ALL_KNOW]))).toEqual([
      { rival: MISSES, stories: 1 },
    ]);
    const story = finish(conflictExample(twoStories, ALL_KNOW, MISSES))?.story ?? "";
    expect(story).not.toContain("pear");
    expect(inConflict(firingsIn(story, ALL_KNOW), firingsIn(story, MISSES))).toBe(true);
  });

  it("offers correct rules by what they add, and no credit for a belief taken as given", () => {
    expect(finish(offerSet(twoStories, [ACTS, ALL_KNOW, MISSES, SEES]))).toEqual([
      SEES,
      MISSES,
      ACTS,
    ]);
    expect(finish(offerSet(twoStories, [ACTS, ALL_KNOW]))).toEqual([]);
    expect(finish(setFigures(twoStories, [ACTS])).coverage.hits).toBe(0);
    expect(finish(setFigures(twoStories, [SEES, MISSES])).right).toMatchObject({ hits: 4, n: 4 });
  });
});

describe("on generated stories", () => {
  const bank = new Bank(8);

  it("reads every story, with questions of each depth", () => {
    const stories = finish(bank.stories());
    const depths = stories.flatMap(({ questions }) =>
      questions.map(({ question }) => question.chain.length),
    );
    expect(stories).toHaveLength(40);
    expect(new Set(depths)).toEqual(new Set([1, 2, 3, 4]));
  });

  it("finds the starter rules correct, but for the two that are meant to fail", () => {
    const rules = STARTER_RULES.map(general);
    const found = rules.map((rule) => soundnessOf(finish(ruleFigures(bank, rule))));
    expect(found).toEqual([...rules.slice(2).map(() => "correct"), "exceptions", "unsound"]);
    const example = finish(counterexample(bank, rules.at(-1) as GeneralRule));
    expect(
      example && analyseItem({ ...example, choices: null }, example.convention).question,
    ).toBeTruthy();
  });
});

it("gives a group the wording that names nobody", () => {
  const named = "If Sally does not see the move, then Sally keeps her old belief.";
  const plain = "If a person does not see a move, then they keep their old belief.";
  expect(groupRule(named).key).toBe(MISSES.key);
  expect(portableWording(MISSES.key, [named, plain])).toBe(plain);
});

it("loads an exported set again, and a bare list under its file's name", () => {
  const set = { name: "Core # 1", rules: ["# If a, then b.", "If c, then d."] };
  expect(readSetFile(writeSetFile(set), "x.txt")).toEqual(set);
  expect(readSetFile("If a, then b.\r\n\r\n", "mine.txt")).toEqual({
    name: "mine",
    rules: ["If a, then b."],
  });
});
