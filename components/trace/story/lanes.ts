import type { StoryEvent } from "#lib/story/events.ts";
import type { Chain, Matter, StoryQuestion } from "#lib/story/question.ts";
import { UNNAMED_SCENE } from "#lib/story/scene.ts";
import type { World } from "#lib/story/world.ts";
import type { LaneRequest } from "../focus.ts";

/** Up to this many lanes, the people who are not asked about are shown too. */
const FEW_LANES = 4;
const MOST_LANES = 12;
export const LONGEST_CHAIN = 8;

/** A lane at the end of one sentence. */
export interface Cell {
  /** `null` where there is no belief. */
  value: string | null;
  /** What to call the value; empty while the story has not yet come to the matter. */
  name: string;
  isNew: boolean;
  /** Somebody in the chain is not where the matter is. */
  isAway: boolean;
  /** Not what is so: for a nested lane, not what the next person in really thinks. */
  isFalse: boolean;
}

export interface Lane {
  chain: Chain;
  role: "real" | "asked" | "named" | "requested" | "other";
  cells: Cell[];
}

export interface Lanes {
  matter: Matter;
  lanes: Lane[];
  /** How many people have a lane only when everyone is asked for. */
  foldable: number;
  /** By sentence, whether it bears on the question. */
  bears: boolean[];
}

export function describeChain(chain: Chain): string {
  return chain.length === 0 ? "Real" : chain.map((name) => `${name} thinks`).join(" ");
}

export function describeMatter(matter: Matter): string {
  if (matter.kind === "topic") return `Who knows about ${matter.topic}`;
  if (matter.kind === "state") return `Who knows of “${matter.state}”`;
  if (matter.kind === "condition") return `How each takes the ${matter.object} to be`;
  if (matter.kind === "contents") return `What each thinks is in the ${matter.container}`;
  if (matter.kind === "room") return `In which room each thinks the ${matter.thing} is`;
  return `Where each thinks the ${matter.thing} is`;
}

function thingOf(matter: Matter): string | null {
  if (matter.kind === "topic") return null;
  if (matter.kind === "contents") return matter.container;
  return "object" in matter ? matter.object : matter.thing;
}

/** With no question to go by, the lanes follow the first thing that the story names. */
function firstMatter({ cast, events }: World): Matter | null {
  const change = events.findLast((event) => event.kind === "become");
  if (change) return { kind: "condition", object: change.object };
  const [thing] = cast.objects;
  const [topic] = cast.topics;
  if (thing !== undefined) return { kind: "place", thing };
  return topic === undefined ? null : { kind: "topic", topic };
}

function concerns(event: StoryEvent, matter: Matter): boolean {
  const about = event.kind === "tell" ? event.message : event;
  if ("topic" in about) return matter.kind === "topic" && about.topic === matter.topic;
  if (matter.kind === "contents")
    return "container" in about && about.container === matter.container;
  if ("state" in about !== "object" in matter) return false;
  const thing = thingOf(matter);
  if ("object" in about) return about.object === thing;
  if ("subject" in about) return about.subject === thing;
  return "thing" in about && about.thing === thing;
}

function nameOf(value: string | null, chain: Chain, matter: Matter): string {
  if (matter.kind === "topic") return value === null ? "does not know" : "knows";
  if (matter.kind === "state") return value ?? "no";
  if (value === UNNAMED_SCENE) return "the scene";
  return value ?? (chain.length === 0 ? "none" : "no idea");
}

function cellsOf(world: World, chain: Chain, matter: Matter): Cell[] {
  const thing = thingOf(matter);
  const firstTold = world.events.find((event) => concerns(event, matter))?.sentence ?? Infinity;
  // A topic is known or not. There is no fact of the story for the knower to be wrong about.
  const canErr = chain.length > (matter.kind === "topic" ? 1 : 0);
  const isYesOrNo = matter.kind === "topic" || matter.kind === "state";
  let before = "";

  return world.sentences.map((_, sentence) => {
    const after = world.eventAtEndOf(sentence);
    const value = world.belief(chain, matter, after)?.value ?? null;
    const truth = canErr ? (world.belief(chain.slice(1), matter, after)?.value ?? null) : value;
    const hasBegun = value !== null || sentence >= firstTold;
    const isPresent = (person: string): boolean =>
      thing === null ? world.roomOf(person, after) !== null : world.isWith(person, thing, after);

    const name = hasBegun ? nameOf(value, chain, matter) : "";
    const isNew = name !== before;
    before = name;
    return {
      value,
      name,
      isNew,
      isAway: hasBegun && !chain.every(isPresent),
      isFalse: value !== truth && (value !== null || isYesOrNo),
    };
  });
}

/** Whether anything that a lane shows is different from the sentence before. */
export function turnsAt({ cells }: Lane, sentence: number): boolean {
  const [before, cell] = [cells[sentence - 1], cells[sentence]];
  if (!cell) return false;
  if (!before) return cell.isNew;
  return cell.isNew || cell.isAway !== before.isAway || cell.isFalse !== before.isFalse;
}

/** The events on the matter, and the comings and goings that decide who took them in. */
function decidingEvents({ events }: World, matter: Matter, chain: Chain): StoryEvent[] {
  const lastMove = new Map<string, StoryEvent>();
  const lastExit = new Map<string, StoryEvent>();
  return events.flatMap((event) => {
    if (event.kind === "enter" || event.kind === "leave") {
      for (const person of event.who) lastMove.set(person, event);
      if (event.kind === "leave") for (const person of event.who) lastExit.set(person, event);
    }
    if (!concerns(event, matter)) return [];
    // Whether a speaker is heard, or believed, can turn on where they are and when they left.
    const speakers = event.kind === "tell" && chain.length > 0 ? [event.who] : [];
    return [
      event,
      ...[...chain, ...speakers].flatMap((person) => lastMove.get(person) ?? []),
      ...speakers.flatMap((person) => lastExit.get(person) ?? []),
    ];
  });
}

function bearings(world: World, matter: Matter, chain: Chain, lanes: Lane[]): boolean[] {
  const followed = lanes.filter(({ role }) => role !== "other" && role !== "requested");
  const deciding = new Set(
    decidingEvents(world, matter, chain).flatMap((event) => [event.sentence, ...event.notedIn]),
  );
  return world.sentences.map(
    (_, sentence) => deciding.has(sentence) || followed.some((lane) => turnsAt(lane, sentence)),
  );
}

type Head = Omit<Lane, "cells">;

function withoutRepeats(heads: Head[]): Head[] {
  const keys = heads.map(({ chain }) => describeChain(chain));
  return heads.filter(({ chain }, index) => keys.indexOf(describeChain(chain)) === index);
}

/** Reality, the question's own chain and its people come first. `null` with nothing to follow. */
export function lanesOf(
  world: World,
  question: StoryQuestion | null,
  request: LaneRequest,
): Lanes | null {
  const matter = question?.matter ?? firstMatter(world);
  if (matter === null) return null;
  const { people } = world.cast;
  const asked = question?.chain ?? [];
  const isPossible = (chain: Chain): boolean =>
    chain.length <= LONGEST_CHAIN && chain.every((name) => people.includes(name));

  const leading = withoutRepeats([
    ...(matter.kind === "topic" ? [] : [{ chain: [], role: "real" } satisfies Head]),
    ...(asked.length > 0 ? [{ chain: asked, role: "asked" } satisfies Head] : []),
    ...asked.map((name): Head => ({ chain: [name], role: "named" })),
  ]);
  const requested = request.chains
    .filter(isPossible)
    .map((chain): Head => ({ chain, role: "requested" }));
  const others = people
    .filter((name) => !asked.includes(name))
    .map((name): Head => ({ chain: [name], role: "other" }));

  const folds = leading.length > 0 && leading.length + others.length > FEW_LANES;
  const shownOthers = folds && !request.everyone ? [] : others;
  const lanes = withoutRepeats([...leading, ...requested, ...shownOthers])
    .slice(0, MOST_LANES)
    .map((head) => ({ ...head, cells: cellsOf(world, head.chain, matter) }));

  return {
    matter,
    lanes,
    foldable: folds ? others.length : 0,
    bears: question ? bearings(world, matter, asked, lanes) : world.sentences.map(() => true),
  };
}
