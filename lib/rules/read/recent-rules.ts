import { LRUCache } from "lru-cache";
import { namesOf } from "#lib/story/cast-names.ts";
import type { Cast } from "#lib/story/events.ts";
import { tokenize } from "#lib/text/tokens.ts";
import type { RuleReading } from "../logic.ts";
import { LONGEST_RULE, readRule } from "./read-rule.ts";
import { tidy } from "./tidy.ts";

const NOBODY: Cast = { people: [], objects: [], containers: [], rooms: [], topics: [] };

const recentRules = new LRUCache<string, { words: string[]; reading?: RuleReading }>({
  max: 2048,
  memoMethod: (text) => ({ words: tokenize(tidy(text, [])).map(({ word }) => word) }),
});

/** As `readRule`. A rule that uses none of a story's names reads alike in all, and is read once. */
export function readRuleIn(text: string, cast: Cast): RuleReading {
  if (text.length > LONGEST_RULE || cast.people.some((person) => text.includes(person))) {
    return readRule(text, cast);
  }
  const known = recentRules.memo(text);
  const names = namesOf(cast);
  if (known.words.some((word) => names.has(word))) return readRule(text, cast);
  known.reading ??= readRule(text, NOBODY);
  return known.reading;
}
