import type { Item } from "#lib/schema/item.ts";
import { splitQuestion } from "#lib/text/options.ts";
import { isOrAre } from "#lib/text/wording.ts";

type Asked = Pick<Item, "question" | "choices">;

const LONGEST_QUESTION = 500;
const HEDGE = "(?: (?:most likely|likely|probably|first|now))?";
const SEEK = "(?:go (?:to|and) )?(?:looks?|search(?:es)?|checks?)(?: first)? for";
const FETCH = "go (?:to (?:get|find|fetch)|for)";
const SOUGHT = String.raw`${HEDGE} (?:${SEEK}|${FETCH}) (?<thing>.+?)(?: first| now)?(?<when>,? (?:when|after|once|on) .+)?\?`;
const WHERE = String.raw`^(?<lead>.+[.,] )?(?:where|in (?:which|what) \w+)`;
const SEEKS = new RegExp(
  `${WHERE} (?:will|would|does) (?<who>.+?)(?: will| would)?${SOUGHT}$`,
  "i",
);
const SEEKS_IN = new RegExp(
  `^(?:will|would) (?<who>.+?)${HEDGE} ${SEEK} .+ in (?<place>.+)[?]$`,
  "i",
);
const OUTER_MIND = /^(?<outer>.+ (?:thinks?|believes?|expects?)) (?:that )?(?<inner>.+)$/;

const DEEDS = "do|say|act|react|respond|choose|pick|take|open|try|ask|tell|go|reach";
const ACTS = new RegExp(
  String.raw`\b(?:what|how|where|which)(?: \w+)? (?:will|would) (?<who>.+?)${HEDGE} (?:${DEEDS})\b`,
  "i",
);

/**
 * The question about the belief that an action would come from; `null` for one that asks for no
 * action. A search keeps its places to choose from. Any other action gets an open question.
 */
export function beliefQuestionOf({ question, choices }: Asked): Asked | null {
  const { bare, options } = splitQuestion(question);
  if (bare.length > LONGEST_QUESTION) return null;
  const text = bare.replace(/\s+/g, " ");

  const { who, thing, lead = "", when = "" } = SEEKS.exec(text)?.groups ?? {};
  if (who && thing) {
    const { outer, inner } = OUTER_MIND.exec(who)?.groups ?? {};
    const minds = outer ? `${outer} that ${inner} thinks` : `${who} think`;
    const opening = lead.endsWith(", ") ? `${lead}where` : `${lead}Where`;
    return {
      question: `${opening} does ${minds} ${thing} ${isOrAre(thing)}${when}?`,
      choices: choices ?? options,
    };
  }
  const { who: seeker, place } = SEEKS_IN.exec(text)?.groups ?? {};
  if (seeker) return { question: `What does ${seeker} think is in ${place}?`, choices: null };
  const actor = ACTS.exec(text)?.groups?.who;
  if (!actor) return null;
  return {
    question: `At the end of the story, what would ${actor} know or believe about the situation?`,
    choices: null,
  };
}
