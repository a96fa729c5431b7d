import { describe, expect, it } from "vitest";
import type { Row } from "#lib/schema/row.ts";
import { twinsOf } from "./twins-of.ts";

function twins(story: string, question: string, choices: string[] | null = null): Row[] {
  const row = {
    story,
    question,
    choices,
    answer: "wrong",
    calls: [],
    model: null,
    strategy: null,
    sourceId: null,
    metadata: {},
  };
  return twinsOf(row, { seed: 1, convention: null });
}

const answers = (rows: Row[]): object =>
  Object.fromEntries(rows.map((row) => [row.metadata.twin, row.answer]));

const SALLY =
  "Sally and Anne are in the kitchen. Sally puts her marble in the basket. She goes outside. " +
  "While she is away, Anne moves it to the box.";

describe("twins of an imported item", () => {
  it("get their own answers, with the original first", () => {
    const rows = twins(SALLY, "Where will Sally look for her marble?");
    expect(rows[0]).toMatchObject({
      story: SALLY,
      metadata: { twin: "original", question_kind: "action" },
    });
    expect(answers(rows)).toEqual({
      original: "basket",
      "true-belief": "box",
      reversal: "box",
      renamed: "basket",
      paraphrase: "basket",
      distractors: "basket",
      "see-through": "box",
      testimony: "box",
    });
    expect(new Set(rows.map(({ metadata }) => metadata.family)).size).toBe(1);
  });

  it("rename people in the question too", () => {
    const row = twins(SALLY, "Where does Anne think Sally will look?").find(
      (it) => it.metadata.twin === "renamed",
    );
    expect(`${row?.story} ${row?.question}`).not.toMatch(/Sally|Anne/);
  });

  it("keep to a benchmark's wording, so that its convention stays", () => {
    const story =
      "Ivy entered the den.\nMax entered the den.\nThe fig is in the red_box.\nIvy exited the den.\nMax moved the fig to the blue_bag.";
    const rows = twins(story, "Where will Ivy look for the fig?");
    expect(answers(rows)).toMatchObject({
      original: "red_box",
      "true-belief": "blue_bag",
      reversal: "blue_bag",
    });
    expect(rows[1]?.story).toMatch(/blue_bag\.\nIvy exited the den\.$/);
  });

  it("leave out a twin whose answer is not among the options", () => {
    const rows = twins(SALLY, "Where will Sally look?", ["basket", "drawer"]);
    expect(new Set(rows.map(({ answer }) => answer))).toEqual(new Set(["basket"]));
  });

  it("are none where the story is unread", () => {
    expect(twins("Sally might have a marble.", "Where is the marble?")).toEqual([]);
  });
});
