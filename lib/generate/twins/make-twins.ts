import type { ConventionName } from "#lib/schema/convention.ts";
import type { Random } from "#lib/stats/random.ts";
import { analyseItem, analyseStory } from "#lib/story/analyse-item.ts";
import type { ItemAnalysis } from "#lib/story/analysis.ts";
import { type Tense, Voice } from "../telling/voice.ts";
import { EXPLORE_TOM, ORDINARY, TOMI, type Wordings } from "../telling/wordings.ts";
import { seeThrough, testimony } from "./informing.ts";
import { renamed, reversal } from "./renaming.ts";
import { distractors, paraphrase } from "./surface.ts";
import { trueBelief } from "./true-belief.ts";
import type { Source, Twin, Variant } from "./twin.ts";

const TWINS: Twin[] = [
  trueBelief,
  reversal,
  renamed,
  paraphrase,
  distractors,
  seeThrough,
  testimony,
];

const BENCHMARK_WORDINGS: Partial<Record<ConventionName, Wordings>> = {
  tomi: TOMI,
  "hi-tom": TOMI,
  "explore-tom": EXPLORE_TOM,
};

const PAST = /\b(?:was|were|left|went|came|took|\p{Ll}{2,20}ed (?:the|to|in|into|out|back))\b/u;

export interface Asking {
  question: string;
  choices: string[] | null;
}

export interface Telling {
  twin: string;
  story: string;
  /** In the order given, each as it is put to this twin. */
  items: (Asking & { analysis: ItemAnalysis })[];
}

export interface TwinOptions {
  random: Random;
  /** `null` lets each twin's wording choose. */
  convention: ConventionName | null;
  /** For an everyday story: the stock that new sentences are drawn from, and the story's tense. */
  voice?: Voice;
}

export function tellingOf(
  twin: string,
  story: string,
  asked: Asking[],
  convention: ConventionName | null,
): Telling {
  const items = asked.map((it) => ({ ...it, analysis: analyseItem({ story, ...it }, convention) }));
  return { twin, story, items };
}

/** Each twin that can be made of a story. Its answers are derived from its own text. */
export function makeTwins(
  original: Telling,
  { random, convention, voice: known }: TwinOptions,
): Telling[] {
  const { world } = analyseStory(original.story, convention);
  if (!world) return [];
  const wordings = known?.wordings ?? ORDINARY;
  const tense: Tense = known?.tense ?? (PAST.test(original.story) ? "past" : "present");
  const worded = analyseStory(original.story).world?.convention ?? "everyday";
  const source: Source = {
    world,
    questions: original.items.flatMap(({ analysis }) => analysis.question ?? []),
    voice: new Voice(BENCHMARK_WORDINGS[worded] ?? wordings, tense, random),
    otherVoice: new Voice(wordings, tense, random),
    random,
  };
  const separator = original.story.trim().includes("\n") ? "\n" : " ";
  const texts = new Set([world.sentences.join(separator)]);

  function attempt(twin: Twin, { sentences, rename = (text) => text }: Variant): Telling | null {
    const story = sentences.join(separator);
    const told = texts.has(story) ? null : analyseStory(story, convention).world;
    if (!told || twin.isAchieved?.(told, source) === false) return null;
    const asked = original.items.map(({ question, choices }) => ({
      question: rename(question),
      choices: choices?.map(rename) ?? null,
    }));
    const telling = tellingOf(twin.name, story, asked, convention);
    const isFair = telling.items.every(({ analysis, question, choices }, index) => {
      const before = original.items[index]?.analysis.answer ?? null;
      if (twin.keepsAnswers && analysis.answer !== (before && rename(before))) return false;
      // A twin whose wording chooses another convention may not owe its answer to that.
      if (told.convention === source.world.convention) return true;
      return (
        analyseItem({ story, question, choices }, source.world.convention).answer ===
        analysis.answer
      );
    });
    return isFair && telling.items.some(({ analysis }) => analysis.answer !== null)
      ? telling
      : null;
  }

  return TWINS.flatMap((twin) => {
    for (const variant of twin.variants(source)) {
      const telling = attempt(twin, variant);
      if (!telling) continue;
      texts.add(telling.story);
      return telling;
    }
    return [];
  });
}
