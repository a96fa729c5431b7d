import type { StoryEvent } from "#lib/story/events.ts";
import { actorsOf } from "#lib/story/events.ts";
import type { Voice } from "./voice.ts";

/** The sentences for each event, or `null` for one that the voice has no words for. */
export function narrateEach(events: StoryEvent[], voice: Voice): (string[] | null)[] {
  return events.map((event, index) => {
    if (event.kind === "aside") return [];
    const lines = withWitnesses(event, deedLines(event, index, events, voice), voice);
    return lines.every((line) => line !== null) ? lines : null;
  });
}

/** `null` if the voice cannot tell all of it. */
export function narrate(events: StoryEvent[], voice: Voice): string[] | null {
  const told = narrateEach(events, voice);
  return told.every((lines) => lines !== null) ? told.flat() : null;
}

function withWitnesses(
  event: StoryEvent,
  deed: (string | null)[],
  voice: Voice,
): (string | null)[] {
  if (event.kind !== "move") return deed;
  const asleep = event.knownToMiss ?? [];
  const inattentive = event.distracted.filter((person) => !asleep.includes(person));
  const of = (line: "sleep" | "spy" | "miss" | "wake", who: string[]): (string | null)[] =>
    who.length > 0 ? [voice.say(line, { who })] : [];
  return [
    ...of("sleep", asleep),
    ...deed,
    ...of("miss", inattentive),
    ...of("spy", event.secretWatchers),
    ...of("wake", asleep),
  ];
}

function deedLines(
  event: StoryEvent,
  index: number,
  events: StoryEvent[],
  voice: Voice,
): (string | null)[] {
  const earlier = events.slice(0, index);
  const who = actorsOf(event);
  switch (event.kind) {
    case "be":
    case "leave":
      return [voice.say(event.kind, { who, room: event.room ?? "room" })];
    case "enter": {
      const hasLeft = (person: string): boolean =>
        earlier.some(
          (it) => it.kind === "leave" && it.room === event.room && it.who.includes(person),
        );
      return [
        voice.say(who.every(hasLeft) ? "return" : "enter", { who, room: event.room ?? "room" }),
      ];
    }
    case "situate":
      return [voice.say("place", { thing: event.thing, place: event.room })];
    case "label":
      return [voice.say("label", { thing: event.contents, place: event.container })];
    case "contain": {
      const labels = events.filter((it) => it.kind === "label");
      const label = labels.find((it) => it.container === event.container)?.contents;
      const slots = { thing: event.object, place: event.container, label };
      return [voice.say(label && label !== event.object ? "conceal" : "place", slots)];
    }
    case "move": {
      const last = earlier.findLast((it) => "object" in it && it.object === event.object);
      const source = last && "container" in last ? last.container : undefined;
      const slots = { who, thing: event.object, place: event.container, source };
      return [voice.say(source ? "move" : "put", slots)];
    }
    case "carry":
      return [voice.say("carry", { who, thing: event.object, place: event.room })];
    case "inspect":
      return lookLines(event.container, index, events, voice);
    case "tell":
      return speechLines(event, voice);
    default:
      return [null];
  }
}

/** Looks into one container, one straight after another, are told as one look. */
function lookLines(
  place: string,
  index: number,
  events: StoryEvent[],
  voice: Voice,
): (string | null)[] {
  const isLook = (event?: StoryEvent): boolean =>
    event?.kind === "inspect" && event.container === place;
  if (isLook(events[index - 1])) return [];
  const end = events.findIndex((event, at) => at > index && !isLook(event));
  const who = events.slice(index, end < 0 ? undefined : end).flatMap(actorsOf);
  return [voice.say("look", { who, place })];
}

function speechLines(
  event: Extract<StoryEvent, { kind: "tell" }>,
  voice: Voice,
): (string | null)[] {
  const { who: speaker, to, message, doubters = [] } = event;
  if (message.kind !== "container") return [null];
  const slots = { who: [speaker], thing: message.object, place: message.container };
  if (!to) return [voice.say("announce", slots)];
  const said = voice.say("message", { ...slots, hearers: to });
  if (doubters.length > 0) return [said, voice.say("doubt", { who: doubters, speaker })];
  return voice.wordings.trust ? [said, voice.say("trust", { who: to, speaker })] : [said];
}
