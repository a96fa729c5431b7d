import { collapse, type StoryQuestion } from "../question.ts";
import type { World } from "../world.ts";
import { readConditionQuestion } from "./condition.ts";
import { readContentsQuestion } from "./contents.ts";
import { readFirstPlaceQuestion } from "./first-place.ts";
import { readWhereQuestion } from "./where.ts";
import { readWhetherQuestion } from "./whether.ts";
import { readStateQuestion, readTopicQuestion } from "./yes-no.ts";

const LONGEST_QUESTION = 2000;

/** Reads a question that has no options appended. Every word must be understood, or it is `null`. */
export function readQuestion(bare: string, world: World): StoryQuestion | null {
  if (bare.length > LONGEST_QUESTION) return null;
  const text = bare.replace(/\s+/g, " ").replace(/^(?:question|q): ?/i, "");
  const question =
    readWhereQuestion(text, world) ??
    readTopicQuestion(text, world) ??
    readContentsQuestion(text, world) ??
    readWhetherQuestion(text, world) ??
    readFirstPlaceQuestion(text, world) ??
    readConditionQuestion(text, world) ??
    readStateQuestion(text, world);
  return question && { ...question, chain: collapse(question.chain) };
}
