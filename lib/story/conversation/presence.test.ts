import fc from "fast-check";
import { expect, test } from "vitest";
import { PICNIC } from "#lib/testing/prose-rows.ts";
import { conversationTurns } from "#lib/text/turns.ts";
import { comingsAndGoings, cueOf } from "./cues.ts";
import { presenceIn } from "./presence.ts";

function lanesOf(talk: string, given = null) {
  const turns = conversationTurns(talk);
  const lanes = presenceIn(turns, given ?? comingsAndGoings(turns));
  const drawn = (hears) => hears.map((isThere) => (isThere ? "#" : ".")).join("");
  return Object.fromEntries(lanes.map(({ person, hears }) => [person, drawn(hears)]));
}

test("one who leaves hears the farewell, and nothing more until they are back", () => {
  expect(lanesOf(PICNIC)).toEqual({ Mina: "#####...##", Ravi: "##########", Ilse: "##########" });
});

test("each coming and going has the words that show it", () => {
  const turns = conversationTurns(PICNIC);
  expect(comingsAndGoings(turns).map((line) => cueOf(turns, line))).toEqual([
    "Sorry, I have to go and move my car.",
    "I'm back!",
  ]);
});

test("one who is welcomed by name is there from the welcome", () => {
  const talk = `${PICNIC}\nRavi: Oh, hello Tam!\nTam: Good to see you all.`;
  expect(lanesOf(talk).Tam).toBe("..........##");
});

test("one who says that they must go, and talks on, has not gone", () => {
  const talk = PICNIC.replace("Ravi: I bought", "Mina: I bought");
  expect(lanesOf(talk).Mina).toBe("##########");
});

test("a person's corrections replace the cues", () => {
  const given = [{ sentence: 6, kind: "leave", names: ["Ilse"] }];
  expect(lanesOf(PICNIC, given)).toMatchObject({ Mina: "##########", Ilse: "#######..." });
});

test("a prompt with headings is no conversation", () => {
  expect(conversationTurns("Story: a\nQuestion: b\nStory: c\nQuestion: d")).toBeNull();
});

test("everybody hears what they say themselves", () => {
  const said = ["Hi Bo!", "I have to go.", "Bye, Al.", "I'm back.", "I must go too.", "Quite so."];
  const turn = fc.tuple(fc.constantFrom("Al", "Bo", "Cy"), fc.constantFrom(...said));
  fc.assert(
    fc.property(fc.array(turn, { minLength: 4, maxLength: 25 }), (talk) => {
      const turns = talk.map(([speaker, text]) => ({ speaker, text: `${speaker}: ${text}` }));
      const lanes = presenceIn(turns, comingsAndGoings(turns));
      for (const [at, { speaker }] of turns.entries()) {
        expect(lanes.find(({ person }) => person === speaker).hears[at]).toBe(true);
      }
    }),
    { seed: 9, numRuns: 500 },
  );
});
