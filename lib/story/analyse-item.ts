import type { ConventionName } from "#lib/schema/convention.ts";
import type { GivenEvents } from "#lib/schema/given-events.ts";
import type { Item } from "#lib/schema/item.ts";
import type { Abstention } from "#lib/schema/record.ts";
import { splitQuestion } from "#lib/text/options.ts";
import { storySentences } from "#lib/text/story-sentences.ts";
import { conversationTurns } from "#lib/text/turns.ts";
import type { ItemAnalysis } from "./analysis.ts";
import { answerQuestion } from "./answer.ts";
import { chooseConvention } from "./choose-convention.ts";
import { buildWorld } from "./engine/build-world.ts";
import { givenStory } from "./given/given-story.ts";
import type { StoryQuestion } from "./question.ts";
import { orderFromWording } from "./questions/order.ts";
import { readQuestion } from "./questions/read-question.ts";
import { readStory } from "./read/read-story.ts";
import { answerByShortcuts } from "./shortcuts/registry.ts";
import { storyCache } from "./story-cache.ts";
import type { World } from "./world.ts";

export interface StoryAnalysis {
  /** Exactly one of these two is `null`. */
  world: World | null;
  abstention: Abstention | null;
}

// With and without the name of its convention.
const recentStories = storyCache<StoryAnalysis>(2);

const NOT_UNDERSTOOD =
  "The question was not understood. The engine answers where something is, where somebody thinks " +
  "it is or will look for it, what a container is thought to hold, who saw a move, and who knows " +
  "of a topic or a change, in the story's own names.";

const NOT_IN_EVENTS =
  "The question does not fit these events. They must name its person and its thing, in its words.";

const CONVERSATION: Abstention = {
  reason: "This is a conversation. The engine follows who is there, but not what is said.",
  sentence: null,
  text: null,
};

/** What a model or a person gave in place of the engine's own reading. */
type Given = Pick<GivenEvents, "lines"> | null;

export type ReadableItem = Omit<Item, "answer"> & { events?: Given };

/** Without a convention, the story's wording chooses one. */
export function analyseStory(
  text: string,
  convention?: ConventionName | null,
  given?: Given,
): StoryAnalysis {
  const told = `${given ? JSON.stringify(given.lines) : ""}\n${text}`;
  const key = (convention ?? "") + told;
  const analysis = recentStories().get(key) ?? playStory(text, convention, given);
  recentStories().set(key, analysis);
  // A record names the convention that was chosen, and its story is next asked for under that name.
  if (!convention && analysis.world) {
    recentStories().set(analysis.world.convention + told, analysis);
  }
  return analysis;
}

/** What the story and its question come to, with no word on shortcuts. */
export type ItemReading = Omit<ItemAnalysis, "shortcuts">;

export function analyseItem(item: ReadableItem, convention?: ConventionName | null): ItemAnalysis {
  const reading = readItem(item, convention);
  const { world, question } = reading;
  const options = item.choices ?? splitQuestion(item.question).options;
  return { ...reading, shortcuts: answerByShortcuts({ world, question, options }) };
}

export function readItem(item: ReadableItem, convention?: ConventionName | null): ItemReading {
  const { bare, options: appended } = splitQuestion(item.question);
  const options = item.choices ?? appended;
  const { world, abstention } = analyseStory(item.story, convention, item.events);
  const question = world && readQuestion(bare, world);
  const derived = world && question && answerQuestion(world, question, options);
  const doubt = world && question && doubtOverHearing(world, question);
  const answer = doubt ? null : derived;
  return {
    world,
    question,
    order: question ? question.chain.length : orderFromWording(bare),
    answer,
    abstention:
      answer === null ? (abstention ?? doubt ?? questionAbstention(question, item)) : null,
  };
}

function playStory(text: string, convention?: ConventionName | null, given?: Given): StoryAnalysis {
  if (conversationTurns(text)) return { world: null, abstention: CONVERSATION };
  if (given) {
    const sentences = storySentences(text).map((sentence) => sentence.text);
    const world = buildWorld(givenStory(sentences, given.lines), convention ?? "everyday");
    return { world, abstention: null };
  }
  const reading = readStory(text);
  if (reading.kind === "read") {
    return {
      world: buildWorld(reading, convention ?? chooseConvention(reading)),
      abstention: null,
    };
  }
  const { reason, sentence } = reading;
  return { world: null, abstention: { reason, sentence, text: reading.text } };
}

/** Bystanders are taken to hear what is said, but no answer may rest on that. */
function doubtOverHearing(world: World, question: StoryQuestion): Abstention | null {
  const told = world.events.findLast((it) =>
    it.inEarshot?.some((one) => question.chain.includes(one)),
  );
  if (!told?.inEarshot) return null;
  const events = world.events.map((event) => ({ ...event, inEarshot: [] }));
  const unheard = buildWorld({ ...world, events }, world.convention);
  if (answerQuestion(unheard, question) === answerQuestion(world, question)) return null;
  return {
    reason: `It is not clear whether ${told.inEarshot.join(" and ")} can hear this. Write "whispers", or say who overhears.`,
    sentence: told.sentence,
    text: world.sentences[told.sentence] ?? null,
  };
}

function questionAbstention(question: StoryQuestion | null, { events }: ReadableItem): Abstention {
  const unread = events ? NOT_IN_EVENTS : NOT_UNDERSTOOD;
  return { reason: question ? whyNoPlace(question) : unread, sentence: null, text: null };
}

function whyNoPlace({ chain, matter, test }: StoryQuestion): string {
  if (test?.kind === "knows") return "What is asked about is not so, or is believed only by luck.";
  if (matter.kind === "condition")
    return `The events give ${chain[0]} no belief on the ${matter.object} that fits one choice.`;
  if (matter.kind === "contents")
    return `Nothing settles what the ${matter.container} is taken to hold.`;
  const place = matter.kind === "place" ? "place" : `named ${matter.kind}`;
  const [believer, ...others] = chain;
  if (believer === undefined) return `The story gives no ${place} for it at that point.`;
  if (others.length === 0) return `Nothing that ${believer} saw or heard points to a ${place}.`;
  return `As far as ${believer} knows, nothing gave ${others.join(" and ")} a ${place} to think of.`;
}
