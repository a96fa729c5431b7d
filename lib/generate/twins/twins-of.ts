import type { ConventionName } from "#lib/schema/convention.ts";
import { FAMILY_COLUMN, LINK_COLUMN } from "#lib/schema/item.ts";
import type { Row } from "#lib/schema/row.ts";
import { hash, Random } from "#lib/stats/random.ts";
import type { StoryQuestion } from "#lib/story/question.ts";
import { splitQuestion } from "#lib/text/options.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import { storyKey } from "#lib/trace/item-keys.ts";
import type { QuestionKind } from "../questions.ts";
import { makeTwins, type Telling, tellingOf } from "./make-twins.ts";

const nameOf = (story: string): string => (hash(storyKey(story)) >>> 0).toString(36);

function kindOf({ chain, test }: StoryQuestion, text: string): QuestionKind {
  if (chain.length === 0) return "reality";
  if (test?.kind === "perceives") return "perception";
  if (/\b(?:reasonable|sensible|rational|make sense)\b/i.test(text)) return "judgement";
  return chain.length === 1 && /\b(?:look|search|check)/i.test(text) ? "action" : "belief";
}

/** A twin's answer is of no use if the options that go with the question leave it out. */
function isAnswerable({ items: [item] }: Telling): boolean {
  if (!item || item.analysis.answer === null) return false;
  const key = phraseKey(item.analysis.answer);
  const options = item.choices ?? splitQuestion(item.question).options;
  return options?.some((option) => phraseKey(option) === key) ?? true;
}

/**
 * The item and then its twins, as rows without outputs. Every gold answer is the engine's, the
 * original's too. Empty where the engine has no answer for the item.
 */
export function twinsOf(
  row: Row,
  options: { seed: number; convention: ConventionName | null },
): Row[] {
  const { seed, convention } = options;
  const { question, choices } = row;
  const original = tellingOf("original", row.story, [{ question, choices }], convention);
  const analysis = original.items[0]?.analysis;
  if (!analysis?.question || analysis.answer === null) return [];

  const family = row.metadata[FAMILY_COLUMN] ?? nameOf(row.story);
  const kind = row.metadata.question_kind ?? kindOf(analysis.question, question);
  const twins = makeTwins(original, { random: Random.named("twins", seed, row.story), convention });
  return [original, ...twins.filter(isAnswerable)].flatMap(({ twin, story, items }) =>
    items.map((item) => ({
      story,
      question: item.question,
      answer: item.analysis.answer,
      choices: item.choices,
      calls: [],
      model: null,
      strategy: null,
      sourceId: null,
      metadata: {
        [FAMILY_COLUMN]: family,
        [LINK_COLUMN]: `${family}-${nameOf(story)}`,
        twin,
        question_kind: kind,
        ...(row.metadata.split !== undefined && { split: row.metadata.split }),
      },
    })),
  );
}
