import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Preset, Split } from "#lib/schema/generation.ts";
import type { Row } from "#lib/schema/row.ts";
import { analyseItem } from "#lib/story/analyse-item.ts";
import type { StoryEvent } from "#lib/story/events.ts";
import { readStory } from "#lib/story/read/read-story.ts";
import { checkRow } from "#lib/trace/check-row.ts";
import { Random } from "../stats/random.ts";
import { generateRows } from "./generate-rows.ts";
import { jsonLine } from "./json-line.ts";
import { makeOriginal } from "./original.ts";
import { sampleStories } from "./sample-stories.ts";
import { HELD_OUT, type Line, ORDINARY } from "./telling/wordings.ts";
import { bestShortcuts } from "./testing/shortcut-rates.ts";

const SLOW = 120_000;
const ROWS = [...generateRows({ stories: 60, seed: 11 })];

function deeds(events: StoryEvent[]): object[] {
  return events
    .filter(({ kind }) => kind !== "aside")
    .map((it) => ({ ...it, sentence: 0, notedIn: [] }));
}

const columnOf = (rows: Row[], column: string): Set<unknown> =>
  new Set(rows.map((row) => row.metadata[column]));

const twinRows = (rows: Row[], twin: string): Row[] =>
  rows.filter(({ metadata }) => metadata.twin === twin);

describe("generated stories", () => {
  it(
    "read back as the events that made them, and get the answers of those events",
    () => {
      const presets = fc.constantFrom(...Preset.options);
      const property = fc.property(
        fc.nat(),
        presets,
        fc.constantFrom(...Split.options),
        (seed, preset, split) => {
          const { plot, text, questions } = makeOriginal(preset, split, Random.named(seed));
          const reading = readStory(text);
          expect(reading.kind === "read" ? deeds(reading.events) : reading).toEqual(
            deeds(plot.world.events),
          );
          for (const asked of questions) {
            const { question, answer, world } = analyseItem({
              story: text,
              question: asked.text,
              choices: null,
            });
            expect(world?.convention).toBe("everyday");
            expect(answer, asked.text).not.toBeNull();
            if (question && !question.test)
              expect(answer).toBe(plot.world.belief(question.chain, plot.matter)?.value);
          }
        },
      );
      fc.assert(property, { numRuns: 150, seed: 1 });
    },
    SLOW,
  );

  it("are the same bytes for a seed, and others for another", () => {
    const bytes = (seed: number): string =>
      Array.from(generateRows({ stories: 3, seed, traces: true }), jsonLine).join("");
    expect(bytes(5)).toBe(bytes(5));
    expect(bytes(5)).not.toBe(bytes(6));
  });

  it(
    "let no shortcut beat 60% at any order",
    () => {
      // These few families have too few stories on contents, which the next test draws apart.
      for (const best of bestShortcuts(ROWS).filter(({ slice }) => !/contents/i.test(slice))) {
        expect(best.rows).toBeGreaterThan(0);
        expect(best.rate, JSON.stringify(best)).toBeLessThan(0.6);
      }
    },
    SLOW,
  );

  it(
    "are not solved by the label, nor by the real contents",
    () => {
      const rows = generateRows({ stories: 250, seed: 5, split: "held-out", twins: false });
      for (const best of bestShortcuts(rows).filter(
        ({ slice }) => slice === "Contents questions",
      )) {
        expect(best.rows).toBeGreaterThan(30);
        expect(best.rate, JSON.stringify(best)).toBeLessThan(0.6);
      }
    },
    SLOW,
  );

  it.each(["testimony", "see-through"])("change the first-order answer in a %s twin", (twin) => {
    const beliefs = ROWS.filter(
      (row) => row.metadata.question_kind === "belief" && analyseItem(row).order === 1,
    );
    const before = new Map(
      twinRows(beliefs, "original").map((row) => [row.metadata.family, row.answer]),
    );
    const twins = twinRows(beliefs, twin);
    expect(twins.length).toBeGreaterThan(20);
    expect(twins.filter((row) => row.answer === before.get(row.metadata.family))).toEqual([]);
  });

  it("have most sentences reworded in a paraphrase", () => {
    const stories = new Map(
      twinRows(ROWS, "paraphrase").map((row) => [row.metadata.family, row.story]),
    );
    expect(stories.size).toBeGreaterThan(45);
    for (const { story, metadata } of twinRows(ROWS, "original")) {
      const sentences = story.split(/(?<=\.) /);
      const kept = sentences.filter((it) => stories.get(metadata.family)?.includes(it));
      expect(kept.length).toBeLessThan(sentences.length / 2);
    }
  });

  it("come as samples that ask about a false belief half of the time at each order", () => {
    const mistaken = sampleStories(12, 1).flatMap(({ text, questions }) =>
      questions
        .map((question) => analyseItem({ story: text, question, choices: null }))
        .filter(({ answer, shortcuts }) => answer !== shortcuts["real-location"]),
    );
    const counts = [1, 2, 3, 4].map((order) => mistaken.filter((it) => it.order === order).length);
    expect(counts).toEqual([6, 6, 6, 6]);
  });

  it("have every kind of twin and of question", () => {
    expect(columnOf(ROWS, "twin").size).toBe(8);
    expect(columnOf(ROWS, "question_kind").size).toBe(5);
    expect(new Set(ROWS.map(({ sourceId }) => sourceId)).size).toBe(ROWS.length);
  });

  it("give the real answer to every belief question in a true-belief twin", () => {
    const twins = ROWS.filter(({ metadata }) => metadata.twin === "true-belief");
    const reality = twins.filter(({ metadata }) => metadata.question_kind === "reality");
    const real = new Map(reality.map(({ story, answer }) => [story, answer]));
    const beliefs = twins.filter(({ metadata }) => metadata.question_kind === "belief");
    expect(beliefs.length).toBeGreaterThan(120);
    expect(beliefs.filter(({ story, answer }) => answer !== real.get(story))).toEqual([]);
  });

  it("keep order 4 and a stock of wordings for the held-out split", () => {
    const deepest = ROWS.filter(({ question }) => question.split("think").length === 5);
    expect([...columnOf(deepest, "split")]).toEqual(["held-out"]);
    for (const [line, wordings] of Object.entries(HELD_OUT)) {
      expect(wordings.filter((it) => ORDINARY[line as Line]?.includes(it))).toEqual([]);
    }
  });

  it("are the same families whether a split is asked for alone or mixed", () => {
    const alone = [...generateRows({ stories: 2, seed: 11, split: "test" })];
    expect(ROWS.filter(({ metadata }) => metadata.split === "test").slice(0, alone.length)).toEqual(
      alone,
    );
  });

  it.each(Preset.options)(
    "have %s reference traces that the checker finds sound",
    (preset) => {
      for (const row of generateRows({ stories: 8, seed: 3, preset, traces: true })) {
        const record = checkRow(row);
        const verdict = record.order === 0 ? "control" : "genuine";
        expect(record).toMatchObject({
          model: "simulator",
          correct: true,
          derivedAnswer: row.answer,
          firstError: null,
          verdict,
        });
        expect(new Set(record.rules.map(({ status }) => status))).toEqual(new Set(["holds"]));
      }
    },
    SLOW,
  );

  it("come as samples with a where-question of each order", () => {
    for (const { text, questions } of sampleStories(12, 1)) {
      const orders = questions.map(
        (question) => analyseItem({ story: text, question, choices: null }).question?.chain.length,
      );
      expect(orders).toEqual([1, 2, 3, 4]);
    }
  });
});
