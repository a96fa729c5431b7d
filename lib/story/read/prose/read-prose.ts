import { castOf } from "#lib/story/cast-of.ts";
import type { StoryReading } from "#lib/story/events.ts";
import { Cursor } from "../grammar/cursor.ts";
import { withGapsFilled } from "../grammar/gaps.ts";
import { inStoryOrder } from "../grammar/order.ts";
import { clausesOf } from "../grammar/parse-clauses.ts";
import { readPhrases } from "../grammar/phrases.ts";
import { isRemark } from "../grammar/remarks.ts";
import { markNames, type Word, wordsOf } from "../grammar/words.ts";
import { isPromptLine } from "../templates/templates.ts";
import { leftUnplaced, Unclear, unread } from "../unclear.ts";
import { readAppearance, requireClearViews } from "./appearance.ts";
import { Narrative } from "./narrative.ts";
import { readClauses } from "./read-clause.ts";
import { ownerOf } from "./things.ts";

const CLOSING_QUESTION = /^where\b[^,]*\?$/i;

/** Reads a story in everyday words, clause by clause. */
export function readProse(sentences: string[]): StoryReading {
  const story = new Narrative();
  const isNarration = (text: string, at: number): boolean =>
    !isPromptLine(text) && !(at === sentences.length - 1 && CLOSING_QUESTION.test(text));
  const worded = sentences.map((text, at) => (isNarration(text, at) ? wordsOf(text) : []));
  markNames(worded);
  try {
    for (const [sentence, words] of worded.entries()) {
      story.sentence = sentence;
      if (words.length === 0) continue;
      if (readAppearance(story, sentences[sentence] ?? "")) continue;
      if (isRemark(words)) readRemark(story, words);
      else readClauses(story, inStoryOrder(clausesOf(words).flatMap(withGapsFilled)));
    }
    requireNothingPending(story);
    requireClearViews(story);
  } catch (error) {
    if (error instanceof Unclear) return unread(sentences, story.sentence, error.message);
    throw error;
  }
  const { events } = story;
  const seeThrough = story.things.all.filter((it) => it.isSeeThrough).map(({ name }) => name);
  const cast = castOf(events);
  return { kind: "read", sentences, cast, events, owners: ownersIn(story), seeThrough };
}

function ownersIn(story: Narrative): Map<string, string> {
  const owners = new Map(story.people.owners);
  for (const thing of story.things.all) {
    const owner = ownerOf(thing);
    if (owner) owners.set(thing.name, owner);
  }
  return owners;
}

function readRemark(story: Narrative, words: Word[]): void {
  const named = words.filter((word) => word.isName).map((word) => ({ ...word, owns: false }));
  const who = story.people.resolve(readPhrases(new Cursor(named), "subject"));
  story.aside(who);
  story.people.turnTo(who);
}

function requireNothingPending(story: Narrative): void {
  const { inHand } = story;
  if (inHand?.thing.container) {
    story.sentence = inHand.sentence;
    throw leftUnplaced(inHand.thing);
  }
  for (const [person, { kind, usedIn, sentence, isOpenEnded }] of story.attention) {
    if (usedIn !== undefined || (kind === "unseeing" && isOpenEnded)) continue;
    story.sentence = sentence;
    throw new Unclear(`It is not clear what ${person} ${kind === "watching" ? "sees" : "misses"}.`);
  }
}
