import type { Call } from "#lib/schema/call.ts";
import type { Item } from "#lib/schema/item.ts";
import { answerCandidates, findMentions } from "../candidates.ts";
import { type Range, slice } from "../range.ts";
import type { Section } from "../section.ts";

export type Answer = Range & { text: string; isOnlyAnswer: boolean };

export function findAnswer(call: Call, sections: Section[], item: Item): Answer | null {
  const section = sections.findLast(({ kind }) => kind === "answer");
  if (!section) return null;
  const said = slice(call.output, section);
  const [mention, another] = findMentions(said, answerCandidates(item));
  const text = mention && !another ? mention.candidate : said;
  return { start: section.start, end: section.end, text, isOnlyAnswer: true };
}
