import type { Random } from "#lib/stats/random.ts";
import type { StoryEvent } from "#lib/story/events.ts";
import type { Chain, Matter, StoryQuestion } from "#lib/story/question.ts";
import { UNNAMED_SCENE } from "#lib/story/scene.ts";
import type { World } from "#lib/story/world.ts";
import { narrate, narrateEach } from "../telling/narrate.ts";
import type { Voice } from "../telling/voice.ts";

/** A story to make twins of, with what is asked about it. */
export interface Source {
  world: World;
  questions: StoryQuestion[];
  /** For sentences that are added to the story's own. */
  voice: Voice;
  /** For telling all of it afresh. */
  otherVoice: Voice;
  random: Random;
}

export interface Variant {
  sentences: string[];
  /** Carries a question or an option over to the twin. */
  rename?: (text: string) => string;
}

/** A controlled change. Of its variants, the first that is read and does its job is the twin. */
export interface Twin {
  name: string;
  variants(source: Source): Iterable<Variant>;
  /** Whether every answer has to stay as it was. */
  keepsAnswers: boolean;
  isAchieved?(twin: World, source: Source): boolean;
}

/** What the questions are about, where that is a place or a container's contents. */
export interface Subject {
  matter: Matter;
  thing: string;
  /** Where the thing really is at the end. */
  container: string;
  /** The chains asked about, shallowest first. With only facts asked, each person in turn. */
  chains: Chain[];
}

export function subjectOf({ world, questions }: Source): Subject | null {
  const matter = questions[0]?.matter;
  if (!matter || "topic" in matter || "object" in matter) return null;
  const thing = matter.kind === "contents" ? world.belief([], matter)?.value : matter.thing;
  const container = thing && world.belief([], { kind: "container", thing })?.value;
  if (!thing || !container) return null;
  const asked = questions.map(({ chain }) => chain).filter((chain) => chain.length > 0);
  const chains = asked.length > 0 ? asked : world.cast.people.map((person) => [person]);
  return { matter, thing, container, chains: chains.toSorted((a, b) => a.length - b.length) };
}

/** Where a thing ends up, as an event would name the room. */
export function roomOf(world: World, thing: string): string | null {
  const room = world.belief([], { kind: "room", thing })?.value ?? UNNAMED_SCENE;
  return room === UNNAMED_SCENE ? null : room;
}

export function isTrueBelief(world: World, chain: Chain, matter: Matter): boolean {
  return world.belief(chain, matter)?.value === world.belief([], matter)?.value;
}

/**
 * Tells changed events: first in the story's own sentences wherever their events are untouched,
 * then wholly afresh, since a kept sentence may lean on one that has gone.
 */
export function* retellings(
  { world, voice, otherVoice }: Source,
  events: StoryEvent[],
): Iterable<Variant> {
  const kept = new Set(events);
  const isIntact = (sentence: number): boolean =>
    world.events.every((event) => event.sentence !== sentence || kept.has(event));
  const fresh = narrateEach(events, voice);
  const told = new Set<number>();
  const lines = events.map((event, index) => {
    if (!world.events.includes(event) || !isIntact(event.sentence)) return fresh[index] ?? null;
    if (told.has(event.sentence)) return [];
    told.add(event.sentence);
    return world.sentences
      .slice(event.sentence, event.sentence + 1)
      .concat(silentAfter(world, event));
  });
  if (lines.every((line) => line !== null)) yield { sentences: lines.flat() };
  const sentences = narrate(events, otherVoice);
  if (sentences) yield { sentences };
}

/** The sentences that follow an event's own and have no event, such as a note on who saw it. */
function silentAfter({ events, sentences }: World, { sentence }: StoryEvent): string[] {
  const next = events.find((event) => event.sentence > sentence)?.sentence;
  return sentences.slice(sentence + 1, next);
}

/** The story's own sentences and then those for more events, if the voice has words for them. */
export function continued({ world, voice }: Source, more: StoryEvent[]): string[] | null {
  const added = narrateEach([...world.events, ...more], voice).slice(world.events.length);
  return added.every((lines) => lines !== null) ? [...world.sentences, ...added.flat()] : null;
}
