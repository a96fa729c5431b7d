import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Step } from "#lib/schema/record.ts";
import type { Row } from "#lib/schema/row.ts";
import { checkOutput } from "../testing/check-output.ts";
import { MARBLE, RUMOUR, THREE_MOVES } from "../testing/stories.ts";

function stepsOf(reasoning: string, item: Partial<Row>): Step[] {
  return checkOutput(`<think>${reasoning}</think><answer>nowhere</answer>`, item).steps;
}

/** Each line is a status, then reasoning whose last sentence should have it. */
function cases(lines: string): { status: string; reasoning: string }[] {
  return lines
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/ +(.*)/))
    .map(([status = "", reasoning = ""]) => ({ status, reasoning }));
}

const ON_THREE_MOVES = cases(`
  true      Theo put the key into the tin box.
  false     Mara put the key into the tin box.
  true      The key was transferred from the box to the basket by Ines.
  false     The key was transferred from the drawer to the basket by Ines.
  true      It was moved to the tin box by Theo, then to the basket by Ines.
  false     Ines moved it to the basket, then to the drawer.
  true      Mara never moved the key.
  false     Theo did not move the key.
  false     Ines moved the key to the basket. Then Mara left.
  false     Ines walked out of the kitchen.
  true      Theo likes the basket.
  false     Mara loves the jar.
  true      At first the key is in the drawer.
  false     The key was originally in the jar.
  true      The key's final location is the jar.
  false     In the end the key is in the basket.
  false     The key is actually in the tin box.
  true      The key is in the basket.
  true      The jar now contains the key.
  true      When Mara leaves, the key is still in the tin box.
  false     The key was in the jar when Theo left.
  true      Mara left before Ines moved the key.
  false     Mara left after Ines moved the key.
  true      Mara stepped out prior to Ines's first move.
  true      Ines moved it to the jar after Theo had gone out.
  true      Mara had already left when the key went into the basket.
  true      By the time Ines moved the key, Mara had left.
  true      Ines moved the key to the basket. This happened after Mara left.
  false     Theo exited before Mara.
  true      Mara was the first to leave.
  false     Theo left first.
  false     The first to leave was Theo.
  true      Mara saw Theo put the key in the tin box.
  true      Mara saw the key being put away in the tin box.
  false     Mara saw the key being put away in the jar.
  true      Mara watched Theo tuck the key away in the tin box.
  false     Mara saw the key taken out by Ines.
  true      Theo put it away in the tin box.
  false     Theo put away the key in the jar.
  true      Mara was away when Ines moved the key.
  false     Theo watched Ines move it to the jar.
  true      Mara saw Theo put the key in the tin box. She left before Ines moved it, so she missed that move.
  true      Mara didn't witness the key being moved to the basket.
  false     Mara didn't witness the key being moved to the tin box.
  true      Neither Mara nor Theo saw the move to the jar.
  false     Mara and Theo both saw the move to the basket.
  true      Mara wasn't there when Ines moved the key.
  false     Theo was absent when the key was moved to the basket.
  true      Theo was still in the room during the move to the basket.
  true      Mara is unaware of Ines's moves.
  true      Mara has no idea that the key was moved to the jar.
  true      Mara has no way of knowing where the key is now.
  true      Mara does not know that the key is in the jar.
  false     Mara knows that Ines moved the key to the jar.
  true      Ines saw everything.
  false     Mara saw all the moves.
  true      Ines was there the whole time.
  true      The move to the jar was not seen by Theo.
  true      Only Ines saw the last move.
  true      Nobody told Mara about the move.
  true      Mara, who had left, did not see Ines move the key.
  true      Having left the kitchen, Mara could not have seen Ines move the key.
  true      Mara left without seeing the key moved to the basket.
  true      Mara last saw the key in the tin box.
  false     Mara last saw the key in the drawer.
  true      Mara saw the key in the drawer.
  false     Mara saw the key in the jar.
  true      Theo's last known location of the key is the basket.
  false     Theo's last known location of the key is the jar.
  true      The last place Mara saw the key was the tin box.
  false     The last place where Mara saw the key is the basket.
  true      The last move Mara saw was to the tin box.
  false     The last move that Mara saw was to the basket.
  true      Mara still believes it's in the tin box.
  false     Mara believes the key is in the jar.
  true      Mara doesn't think the key is in the jar.
  true      Mara believes the key to be in the tin box.
  true      Mara's belief is that the key is in the tin box.
  true      **Mara's belief:** tin box
  true      From Theo's point of view, the key is in the basket.
  false     In Theo's mind, the key is in the jar.
  true      As far as Mara knows, the key is in the tin box.
  true      For Mara, the key is still in the tin box.
  true      Initially Mara thinks the key is in the drawer.
  false     Mara saw the key in the drawer. So Mara thinks it is in the drawer.
  true      Ines thinks Theo thinks the key is in the basket.
  false     Ines thinks that Theo believes Mara thinks the key is in the basket.
  true      Ines knows that Mara did not see the move to the jar.
  false     Ines knows that Mara saw the move to the jar.
  true      Mara will search the tin box.
  true      Mara will go to the tin box.
  true      Mara expects to find the key in the tin box.
  true      Mara will look in the tin box, not the jar.
  true      Mara will check the tin box rather than the jar.
  false     The key is in the jar, so Mara will look there.
  unchecked Mara might think the key is in the jar.
  true      Mara probably thinks the key is in the tin box.
  unchecked If Mara had seen the last move, she would look in the jar.
  unchecked Had Mara seen the last move, she would look in the jar.
  unchecked Suppose Mara saw the move to the jar.
  unchecked One might think that Mara will look in the jar.
  unchecked It is tempting to say Mara will look in the jar.
  unchecked It would be wrong to conclude that Mara thinks the key is in the jar.
  unchecked Did Mara see the move to the jar?
  unchecked We need to find out whether Mara saw the move to the jar.
  unchecked Mara thinks the key is in the jar or the basket.
  unchecked Mara wishes she had seen the move to the jar.
  unchecked A person who leaves the room does not see later moves.
  unchecked Now we can work out the answer.
  true      Theo did not leave until after the key was moved to the basket.
  false     Mara had not yet left when Ines moved the key.
  false     Theo wasn't there for the move to the basket.
  false     Mara has no information about the key.
  true      Mara has no information about the key's new location.
  true      The last time Mara saw the key, it was in the tin box.
  false     The last time Mara saw the key, it was in the drawer.
  false     When Theo last saw the key it was in the jar.
  false     Mara saw the key in the drawer. Mara believes that it is not in the tin box.
  false     Theo moved the key to the tin box. Nobody moved it after that.
  true      Ines moved the key to the jar. There are no further moves of the key.
  false     Mara left before anybody made any move.
  unchecked Theo moved the key to the tin box. Mara left before any move.
  false     Theo left before Mara moved the key.
  false     Ines moved the key to the jar. Theo was present for this.
  false     Ines moved the key to the basket. The key is still in the drawer.
  unchecked Mara doesn't know if Theo is coming back.
  true      It is false that Mara saw the move to the jar.
  true      After Mara left, Theo and Ines stayed in the kitchen.
  true      Theo moved the key to the tin box. Mara left the room after this move.
  unchecked Theo and Ines moved it to the tin box and the basket respectively.
  false     Theo put it in the tin box. Ines put it in the basket. Theo thinks it is in the drawer.
  false     We can conclude that Mara thinks it is where Ines put it, which is the jar.
`);

const ON_MARBLE = cases(`
  true      Sally placed her marble in the basket.
  true      Anne moved the marble while Sally was outside.
  false     Anne moved the marble while Sally was watching.
  true      Sally put the marble in the basket. She left before the move.
  true      Anne moved the marble to the box. She did not see this.
  false     Sally saw the move.
  false     Sally saw Anne move the marble.
  true      Sally was not in the room, so she doesn't know it was moved.
  true      Since Sally was away, she missed the switch.
  true      Sally never learned that the marble had been moved.
  true      Anne knows the marble is in the box.
  true      Anne thinks she will look in the basket.
  true      Sally will look where she left it, in the basket.
  false     Sally left before Anne moved it. She thinks it is in the box.
`);

const ON_RUMOUR = cases(`
  true      Lena claimed that the plum is in the blue pantry.
  false     Omar claimed that the plum is in the blue pantry.
  false     Kofi publicly said the plum is in the green bucket.
  true      Lena was told by Kofi that the plum is in the green_bucket.
  false     Omar was told by Kofi that the plum is in the green_bucket.
  true      Omar did not hear Kofi's private message.
  false     Omar did not hear Lena's claim.
  true      Lena trusts Kofi because he left later.
  true      Kofi left after Lena, so she believes him.
  false     Kofi trusts Lena.
  true      Omar does not believe Lena's claim.
`);

describe.for([
  { story: "three moves", item: THREE_MOVES, written: ON_THREE_MOVES },
  { story: "a marble", item: MARBLE, written: ON_MARBLE },
  { story: "a rumour", item: RUMOUR, written: ON_RUMOUR },
])("steps on the story of $story", ({ item, written }) => {
  it.for(written)("$reasoning is $status", ({ status, reasoning }) => {
    const step = stepsOf(reasoning, item).at(-1);
    expect(step?.status, JSON.stringify(step?.claims)).toBe(status);
  });
});

describe("a claim", () => {
  it("gives its words, its reason and the sentences that decide it", () => {
    const [step] = stepsOf("Theo watched Ines move it to the jar.", THREE_MOVES);
    expect(step?.claims).toEqual([
      {
        kind: "perception",
        text: "Theo watched Ines move it to the jar",
        status: "false",
        reason: "Theo left at 7; the move is at 8",
        sentences: [6, 7],
      },
    ]);
  });

  it("is judged at the time being narrated", () => {
    const reasoning = `The key starts in the drawer. Mara thinks it is in the drawer.
      Theo moves it to the tin box. Now Mara thinks it is in the tin box.`;
    const statuses = stepsOf(reasoning, THREE_MOVES).map(({ status }) => status);
    expect(statuses).toEqual(["true", "true", "true", "true"]);
  });
});

describe("whatever the text", () => {
  const sentences = ON_THREE_MOVES.map(({ reasoning }) => reasoning);

  it("renaming people changes no status", () => {
    const names = ["Yusuf", "Zoë", "Bartholomew", "Li", "Oksana", "Mark", "Hope"];
    const casts = fc.shuffledSubarray(names, { minLength: 3, maxLength: 3 });
    const traces = fc.array(fc.constantFrom(...sentences), { minLength: 1, maxLength: 6 });
    const property = fc.property(casts, traces, (cast, lines) => {
      const rename = (text = ""): string =>
        text.replace(
          /Mara|Theo|Ines/g,
          (name) => cast[["Mara", "Theo", "Ines"].indexOf(name)] ?? "",
        );
      const { story, question } = THREE_MOVES;
      const renamed = { ...THREE_MOVES, story: rename(story), question: rename(question) };
      const statuses = (steps: Step[]): string[] => steps.map(({ status }) => status);
      const reasoning = lines.join("\n");
      expect(statuses(stepsOf(rename(reasoning), renamed))).toEqual(
        statuses(stepsOf(reasoning, THREE_MOVES)),
      );
    });
    fc.assert(property, { seed: 3, numRuns: 100 });
  });

  it("every claim quotes its step and cites sentences of the story", () => {
    const words = [...new Set(sentences.flatMap((sentence) => sentence.split(" ")))];
    const jumble = fc.array(
      fc.oneof({ arbitrary: fc.constantFrom(...words), weight: 9 }, fc.string()),
      { maxLength: 40, size: "max" },
    );
    const property = fc.property(jumble, (parts) => {
      for (const step of stepsOf(parts.join(" "), THREE_MOVES)) {
        for (const claim of step.claims) {
          expect(claim.text).not.toBe("");
          expect(step.text).toContain(claim.text);
          expect(claim.reason).not.toMatch(/undefined|null|NaN/);
          expect(claim.sentences.every((sentence) => sentence >= 0 && sentence < 8)).toBe(true);
        }
      }
    });
    fc.assert(property, { seed: 3, numRuns: 1500 });
  });
});
