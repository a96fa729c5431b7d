import type { StoryEvent } from "#lib/story/events.ts";
import { actorsOf, eventOf } from "#lib/story/events.ts";
import type { World } from "#lib/story/world.ts";
import { isTrueBelief, retellings, roomOf, type Subject, subjectOf, type Twin } from "./twin.ts";

/** The events from a thing's last placing by the narrator, or its first, to the last that shows it. */
function episodeOf({ events }: World, { thing, matter }: Subject): { first: number; last: number } {
  const isPlacing = (event: StoryEvent): boolean => "object" in event && event.object === thing;
  const narrated = events.findLastIndex((event) => event.kind === "contain" && isPlacing(event));
  const shows = (event: StoryEvent): boolean =>
    isPlacing(event) || (matter.kind === "contents" && event.kind === "inspect");
  const last = events.findLastIndex(shows);
  const next = events.findIndex(
    (it, at) => at > last && it.kind !== "aside" && it.kind !== "situate",
  );
  return {
    first: narrated < 0 ? events.findIndex(isPlacing) : narrated,
    last: (next < 0 ? events.length : next) - 1,
  };
}

/** Those asked about stay, attend and are not misled. Whoever was out at its end leaves only then. */
function withEverybodyThere(world: World, subject: Subject): StoryEvent[] {
  const { thing, container, chains, matter } = subject;
  const asked = [...new Set(chains.flat())];
  const { first, last } = episodeOf(world, subject);
  const room = roomOf(world, thing);
  const passages = (kind: "leave" | "enter", people: string[]): StoryEvent[] =>
    people.map((person) => eventOf({ kind, who: [person], room }, -1));
  const absentAt = (index: number): string[] =>
    asked.filter((it) => !world.isWith(it, thing, index));
  const lapses = new Set(world.events.flatMap((it) => [...it.distracted, ...it.secretWatchers]));
  const isOfContents = matter.kind === "contents";

  function rewrite(event: StoryEvent, isDuring: boolean): StoryEvent[] {
    if (event.kind === "tell") {
      return (event.to ?? asked).some((it) => asked.includes(it)) ? [] : [event];
    }
    if (event.kind === "aside") return dropsAside(world, event, asked, lapses) ? [] : [event];
    if (!isDuring) return [event];
    if (event.kind === "inspect" && isOfContents) return [];
    if (event.kind !== "enter" && event.kind !== "leave") return [withoutLapses(event, asked)];
    const others = event.who.filter((person) => !asked.includes(person));
    if (others.length === event.who.length) return [event];
    return others.length > 0 ? [{ ...event, who: others }] : [];
  }

  const lookers = world.cast.people.filter(
    (it) => asked.includes(it) || world.isWith(it, thing, last),
  );
  return [
    ...world.events.slice(0, first + 1),
    ...passages("enter", absentAt(first)),
    ...world.events.slice(first + 1, last + 1).flatMap((event) => rewrite(event, true)),
    ...(isOfContents ? lookers : []).map((who) => eventOf({ kind: "inspect", who, container }, -1)),
    ...passages("leave", absentAt(last)),
    ...world.events.slice(last + 1).flatMap((event) => rewrite(event, false)),
  ];
}

/** An aside may be half of something that has gone: a nap, a look through the window, trust in a lie. */
function dropsAside(
  world: World,
  aside: StoryEvent,
  asked: string[],
  lapses: Set<string>,
): boolean {
  const who = actorsOf(aside);
  const before = world.events.slice(0, world.events.indexOf(aside));
  const last = before.findLast((event) => event.kind !== "aside");
  const answersLast = last?.kind === "tell" || last?.kind === "inspect";
  if (last?.sentence === aside.sentence && last.kind === "inspect") return true;
  const isOwnSentence = world.events.every(
    (it) => it.sentence !== aside.sentence || it.kind === "aside",
  );
  return isOwnSentence && who.some((it) => asked.includes(it) && (lapses.has(it) || answersLast));
}

function withoutLapses(event: StoryEvent, asked: string[]): StoryEvent {
  const others = (people: string[] = []): string[] => people.filter((it) => !asked.includes(it));
  const { secretWatchers, distracted, knownToMiss } = event;
  if (![...secretWatchers, ...distracted].some((person) => asked.includes(person))) return event;
  return {
    ...event,
    secretWatchers: others(secretWatchers),
    distracted: others(distracted),
    knownToMiss: others(knownToMiss),
  };
}

export const trueBelief: Twin = {
  name: "true-belief",
  keepsAnswers: false,
  *variants(source) {
    const subject = subjectOf(source);
    const { world } = source;
    if (!subject || subject.chains.every((it) => isTrueBelief(world, it, subject.matter))) return;
    yield* retellings(source, withEverybodyThere(world, subject));
  },
  isAchieved(twin, source) {
    const subject = subjectOf(source);
    return subject?.chains.every((chain) => isTrueBelief(twin, chain, subject.matter)) ?? false;
  },
};
