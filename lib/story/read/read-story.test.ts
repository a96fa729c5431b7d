import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Story } from "../events.ts";
import { MAX_SENTENCE_LENGTH, MAX_SENTENCES, readStory } from "./read-story.ts";

function read(text: string): Story {
  const reading = readStory(text);
  if (reading.kind === "unread") throw new Error(`${reading.text}: ${reading.reason}`);
  return reading;
}

const kindsOf = (text: string): string[] => read(text).events.map((event) => event.kind);

describe("templated stories", () => {
  it("passes over Hi-ToM's instructions, numbers and dividing line", () => {
    const story = read(
      [
        "Read the following story and answer the question.",
        "1 Ida, Uma and Vic entered the TV_room.",
        "2 The fig is in the red_tin.",
        "3 Uma made no movements and stayed in the TV_room for 1 minute.",
        "4 Vic lost his gloves.",
        "5 Ida publicly claimed that fig is in the blue_jar now.",
        "6 Ida privately told Vic that the fig is in the red_tin.",
        "***",
      ].join("\n"),
    );
    expect(story.events).toMatchObject([
      { kind: "enter", who: ["Ida", "Uma", "Vic"], room: "TV_room", sentence: 1 },
      { kind: "contain", object: "fig", container: "red_tin" },
      { kind: "be", who: ["Uma"] },
      { kind: "aside", who: ["Vic"] },
      { kind: "tell", to: null, message: { object: "fig", container: "blue_jar" } },
      { kind: "tell", to: ["Vic"], sentence: 6 },
    ]);
  });

  it("tells a container's room from a thing's container", () => {
    const text = "Ida entered the den. The fig is in the tin. The tin is in the den.";
    expect(kindsOf(text)).toEqual(["enter", "contain", "situate"]);
  });

  it("parts a sentence with no full stop from the next", () => {
    const { events } = read("Ida likes the fig Uma entered the den. Uma exited the den.");
    expect(events.map(({ kind, sentence }) => [kind, sentence])).toEqual([
      ["aside", 0],
      ["enter", 0],
      ["leave", 1],
    ]);
  });

  it("gives ExploreToM's witnesses to the event before", () => {
    const { events, cast } = read(
      "Ida entered the loft. Ida moved the thin, bent key to the tin, which is also located in the loft. " +
        "While this action was happening, Uma witnessed this action in secret (and only this action); " +
        "also, Vic got distracted and did not realize what happened. " +
        "Ida moved the thin, bent key to the shed, leaving the tin in its original location. " +
        "Ida told privately to Uma that the thin, bent key is in the shed.",
    );
    expect(events.slice(2)).toMatchObject([
      { kind: "move", secretWatchers: ["Uma"], distracted: ["Vic"], notedIn: [2] },
      { kind: "carry", room: "shed" },
      { kind: "tell", message: { kind: "room", subject: "thin, bent key", room: "shed" } },
    ]);
    expect(cast.objects).toEqual(["thin, bent key"]);
  });

  it.each([
    "painted the toy drum bright red",
    "replaced the strap of the toy drum with a longer one",
    "placed a sticker on the toy drum's rim",
    "festooned the toy drum with ribbons",
  ])("finds the thing that is changed in: %s", (state) => {
    const { events } = read(`Ida entered the loft. Ida ${state}.`);
    expect(events[1]).toMatchObject({ kind: "change", object: "toy drum", state });
  });

  it("does not take a sentence's first word for part of a name", () => {
    const text =
      "Ida entered the den. The fig is in the tin. Suddenly Ida moved the fig to the jar.";
    expect(read(text).cast.people).toEqual(["Ida"]);
  });
});

describe("limits", () => {
  it.each([
    ["", "Nobody comes"],
    ["Ida entered the den. ".repeat(MAX_SENTENCES + 1), `more than ${MAX_SENTENCES} sentences`],
    [`Ida likes ${"very ".repeat(MAX_SENTENCE_LENGTH)}`, `longer than ${MAX_SENTENCE_LENGTH}`],
  ])("refuses what is empty or too long (%#)", (text, reason) => {
    expect(readStory(text)).toMatchObject({
      kind: "unread",
      reason: expect.stringContaining(reason),
    });
  });
});

describe("properties", () => {
  const SEED = { seed: 7, numRuns: 150 };
  const NAMES = [
    "Will",
    "May",
    "José",
    "Mary Jane",
    "Mark",
    "Rose",
    "Zoë",
    "Kimberly",
    "O'Neil",
    "Drew",
    "Jean-Luc",
  ];
  const plots = fc.constantFrom(
    [
      "@1 and @2 entered the den.",
      "The fig is in the tin.",
      "@1 exited the den.",
      "@2 moved the fig to the jar.",
    ],
    [
      "@1 crept into the den.",
      "@2 is in the den.",
      "The tin holds the fig.",
      "@1 ran from the den.",
      "@2 hid the fig in the jar.",
    ],
    [
      "@1 puts the fig in the tin and goes outside.",
      "While @1 is away, @2 moves it to the jar.",
      "@1 comes back.",
      "@2 tells @1 that the fig is in the bag.",
    ],
  );
  const cast = (plot: string[], names: string[]): string =>
    plot.join(" ").replace(/@(\d)/g, (_, number) => names[Number(number) - 1] ?? "");
  const plotOf = (text: string): unknown[] =>
    read(text).events.flatMap(({ sentence, ...event }) => (event.kind === "aside" ? [] : [event]));

  it("renaming people changes nothing but the names", () => {
    const pairs = fc.shuffledSubarray(NAMES, { minLength: 2, maxLength: 2 });
    fc.assert(
      fc.property(plots, pairs, (plot, names) => {
        const plain = JSON.stringify(read(cast(plot, ["Ida", "Uma"])).events);
        const renamed = plain.replace(/Ida|Uma/g, (name) => names[name === "Ida" ? 0 : 1] ?? "");
        expect(read(cast(plot, names)).events).toEqual(JSON.parse(renamed));
      }),
      SEED,
    );
  });

  it("noise changes no other event", () => {
    const noise = fc.constantFrom(
      "@1 likes the fig.",
      "@2 is fond of the rain.",
      "The hat delights @1.",
      "@2 smiles.",
      "It is a sunny day.",
    );
    fc.assert(
      fc.property(plots, noise, fc.nat(5), (plot, sentence, at) => {
        const noisy = [...plot.slice(0, at), sentence, ...plot.slice(at)];
        expect(plotOf(cast(noisy, ["Ida", "Uma"]))).toEqual(plotOf(cast(plot, ["Ida", "Uma"])));
      }),
      SEED,
    );
  });

  it("any text is read or refused, and sentence numbers stay within it", () => {
    const vocabulary =
      `Ida Uma she it they her the a fig tin den mother constructor puts moves leaves sees
      tells is has not that in to from out back while before without and , . 's "`.split(/\s+/);
    const babble = fc
      .array(fc.constantFrom(...vocabulary), { maxLength: 12 })
      .map((it) => it.join(" "));
    const openings = fc.constantFrom("", "Ida puts the fig in the tin. Uma ");
    fc.assert(
      fc.property(openings, fc.oneof(babble, fc.string({ unit: "binary" })), (opening, text) => {
        const reading = readStory(opening + text);
        if (reading.kind === "unread") expect(reading.reason).not.toBe("");
        else
          for (const { sentence } of reading.events)
            expect(reading.sentences[sentence]).toBeDefined();
      }),
      { ...SEED, numRuns: 3000 },
    );
  });
});
