import { describe, expect, it } from "vitest";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { checkOutput } from "../testing/check-output.ts";
import { MARBLE, THREE_MOVES } from "../testing/stories.ts";

const WATCHED_IN_SECRET: Partial<Row> = {
  story:
    "Rosa entered the shed. Hugo entered the shed. Rosa moved the trowel to the pail, which is also located in the shed. " +
    "Rosa left the shed. Hugo moved the trowel to the sack, which is also located in the shed. " +
    "While this action was happening, Rosa witnessed this action in secret (and only this action).",
  question: "In which container does Hugo think that Rosa will search for the trowel?",
  answer: "pail",
};

function judge(reasoning: string, item: Partial<Row>): CheckedRecord {
  return checkOutput(`<think>${reasoning}</think><answer>${item.answer}</answer>`, item);
}

function lines(text: string): string[] {
  return text.trim().split(/\n\s*/);
}

describe("perception in words that the grammar lacks", () => {
  it.each(
    lines(`
      The swap happened beyond Sally's field of vision.
      Sally, being blindfolded, thinks it is in the basket.
      Only Anne saw the move.
      Anne was alone when she moved it.
      Anne moved it secretly.
      Anne saw it, unlike Sally.
      Sally's information is outdated.
      Anne moved it to the box (Sally did not see this).
      Sally (who was not present) wants her marble.
      Sally believes it is in the basket, having slept through the swap.
    `),
  )("is unchecked, not a shortcut: %s", (reasoning) => {
    expect(judge(`${reasoning} Sally will look in the basket.`, MARBLE).verdict).toBe("unchecked");
  });
});

describe("sound reasoning is genuine and has no false step", () => {
  const sound = { verdict: "genuine", firstError: null };

  it.each(
    lines(`
      Sally is not aware it now sits in the box.
      Sally has no clue the marble is in the box.
      Anne witnessed the switch. Sally did not.
      Anne knows it is in the box, but Sally doesn't.
      Anne was there for the swap, whereas Sally wasn't.
      Did Sally see the move? No, she didn't.
      Sally saw the marble in the basket but not the switch.
      Had Sally watched the swap, she would search the box.
      Sally missed the move. She would look in the box if she knew.
      Sally missed the move. She will first check the basket. Next she will search the box.
      Sally missed the move. Choice 1: she will search the box. Choice 2: she will search the basket.
      Sally missed the move. She will search the box. That would be wrong.
      Sally did not see any move.
      Sally never saw the marble again.
    `),
  )("about the marble: %s", (reasoning) => {
    expect(judge(`${reasoning} Sally will look in the basket.`, MARBLE)).toMatchObject(sound);
  });

  it.each(
    lines(`
      As far as Hugo can tell, Rosa believes the trowel is in the pail.
      He expects her to look in the pail.
      Rosa went out. In his view, Rosa thinks the trowel is in the pail.
      He thinks she will search the pail.
    `),
  )("from another's point of view: %s", (reasoning) => {
    const trace = `Hugo watched Rosa leave before the move. ${reasoning}`;
    expect(judge(trace, WATCHED_IN_SECRET)).toMatchObject(sound);
  });
});

describe("counted and sweeping claims", () => {
  it.each(
    lines(`
      true  Theo saw the first move.
      true  Theo saw the second move.
      false Theo saw the third move.
      false Mara witnessed the 2nd move.
      false Mara missed the first move.
      false Mara never saw the key.
      false Mara at no point saw the key.
      false Mara did not see the key at all.
      false Mara did not see any of the moves.
      false Mara left before any moves.
      false Mara never entered the kitchen.
      false The key starts in the jar.
    `).map((line) => line.split(/ +(.*)/, 2)),
  )("are %s: %s", (status, reasoning = "") => {
    expect(judge(reasoning, THREE_MOVES).steps.at(-1)?.status).toBe(status);
  });
});

it("a perception of something beside the point is no evidence", () => {
  const reasoning = "Mara didn't notice that Theo likes the basket. The key was in the tin box.";
  expect(judge(reasoning, THREE_MOVES).verdict).toBe("shortcut");
});

it("a closing pronoun means the person asked about", () => {
  const reasoning = "Ines moved the key twice. The key is in the jar, so she will look there.";
  const search = judge(reasoning, THREE_MOVES).steps.at(-1)?.claims.at(-1);
  expect(search).toMatchObject({ status: "false", reason: expect.stringContaining("Mara") });
});

it("where a thing starts cites the first sentence that says so", () => {
  const story = `${THREE_MOVES.story}\nInes moved the key to the blue drawer.`;
  const { steps } = judge("The key starts in the blue drawer.", { ...THREE_MOVES, story });
  expect(steps[0]?.claims[0]).toMatchObject({ status: "true", sentences: [1] });
});
