import type { z } from "zod";
import { parseRequest } from "#lib/schema/errors.ts";
import { GenerateRequest, type Split } from "#lib/schema/generation.ts";
import { FAMILY_COLUMN, LINK_COLUMN } from "#lib/schema/item.ts";
import type { Row } from "#lib/schema/row.ts";
import type { ItemAnalysis } from "#lib/story/analysis.ts";
import { Random } from "../stats/random.ts";
import { makeOriginal } from "./original.ts";
import { isClearCut } from "./plots/chains.ts";
import { withReferenceTrace } from "./reference/reference-trace.ts";
import { makeTwins, tellingOf } from "./twins/make-twins.ts";

/** Families are dealt to the splits in this order, so any ten in a row have the same shares. */
const DEAL: Split[] = [
  "train",
  "held-out",
  "train",
  "test",
  "train",
  "train",
  "held-out",
  "train",
  "validation",
  "train",
];

function isFairToAsk({ world, question, answer }: ItemAnalysis): boolean {
  if (!world || !question || answer === null) return false;
  return question.chain.length < 2 || isClearCut(world, question.chain, question.matter);
}

/** A family depends only on the seed, the preset, its split and its number there. */
function familyRows(request: GenerateRequest, split: Split, number: number): Row[] {
  const family = `${request.preset}-${request.seed}-${split}-${number}`;
  const random = Random.named(family);
  const { text, voice, questions } = makeOriginal(request.preset, split, random);
  const asked = questions.map((it) => ({ question: it.text, choices: null }));
  const original = tellingOf("original", text, asked, null);
  const twins = request.twins ? makeTwins(original, { random, convention: null, voice }) : [];

  return [original, ...twins].flatMap(({ twin, story, items }) =>
    items.flatMap(({ question, analysis }, index): Row[] => {
      if (!isFairToAsk(analysis)) return [];
      const linked = `${family}-${twin}`;
      const row: Row = {
        story,
        question,
        answer: analysis.answer,
        choices: null,
        calls: [],
        model: null,
        strategy: null,
        sourceId: `${linked}-${index + 1}`,
        metadata: {
          [FAMILY_COLUMN]: family,
          [LINK_COLUMN]: linked,
          twin,
          question_kind: questions[index]?.kind,
          split,
        },
      };
      return [request.traces ? withReferenceTrace(row, analysis) : row];
    }),
  );
}

/** The rows of one family at a time. */
export function* generateFamilies(input: z.input<typeof GenerateRequest>): Iterable<Row[]> {
  const request = parseRequest(GenerateRequest, input);
  const counts = new Map<Split, number>();
  for (let index = 0; index < request.stories; index++) {
    const split = request.split ?? (DEAL[index % DEAL.length] as Split);
    const number = (counts.get(split) ?? 0) + 1;
    counts.set(split, number);
    yield familyRows(request, split, number);
  }
}

export function* generateRows(request: z.input<typeof GenerateRequest>): Iterable<Row> {
  for (const family of generateFamilies(request)) yield* family;
}
