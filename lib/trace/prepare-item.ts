import type { ConventionName } from "#lib/schema/convention.ts";
import type { Item } from "#lib/schema/item.ts";
import type { Row } from "#lib/schema/row.ts";
import { analyseItem } from "#lib/story/analyse-item.ts";
import type { ItemAnalysis } from "#lib/story/analysis.ts";
import { storyCache } from "#lib/story/story-cache.ts";
import { type Question, readQuestion } from "./answer/question.ts";
import { answerMatcher } from "./answer/same-answer.ts";

/** All that checking needs of an item, whatever a model wrote for it. */
export interface PreparedItem {
  gold: string | null;
  /** Gold, or else the derived answer, unless that rests on a model's events. */
  truth: string | null;
  analysis: ItemAnalysis;
  question: Question;
  isSame: (first: string, second: string) => boolean;
}

// An item is met again in every run on its dataset, and in every sample of a group.
const recentItems = storyCache<PreparedItem>();

export function prepareItem(
  item: Item & Pick<Row, "events">,
  convention: ConventionName | null,
): PreparedItem {
  const { story, question, answer, choices, events } = item;
  const key =
    JSON.stringify([convention, question, answer, choices, events?.lines, events?.origin]) + story;
  const known = recentItems().get(key);
  if (known) return known;

  const analysis = analyseItem({ story, question, choices, events }, convention);
  const gold = answer?.trim() ? answer : null;
  const asked = readQuestion({ story, question, choices, answer: gold ?? analysis.answer });
  const truth = gold ?? (events?.origin === "model" ? null : analysis.answer);
  const prepared = { gold, truth, analysis, question: asked, isSame: answerMatcher(asked) };
  recentItems().set(key, prepared);
  return prepared;
}
