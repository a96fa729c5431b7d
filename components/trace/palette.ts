import { type CSSProperties, useMemo } from "react";
import type { Item } from "#lib/schema/item.ts";
import type { CheckedRecord } from "#lib/schema/record.ts";
import type { ItemReading } from "#lib/story/analyse-item.ts";
import { MAX_STORY_LENGTH } from "#lib/story/read/read-story.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import { answerCandidates, findMentions } from "#lib/trace/candidates.ts";
import { isWholePrompt } from "#lib/trace/item-keys.ts";
import { storyPlaces } from "#lib/trace/places.ts";
import { useAnalysis } from "./use-reading.ts";

/** Neighbours are far apart on the colour wheel. A second round takes a deeper shade. */
const HUES = [255, 90, 170, 335, 45, 210, 130, 295];

/** One colour for each container, or each of its contents, that the story names, in the order in which it names them. */
export interface Palette {
  candidates: string[];
  colours: Map<string, CSSProperties>;
}

export const NO_COLOURS: Palette = { candidates: [], colours: new Map() };

export function colourAt(index: number): CSSProperties {
  const round = Math.floor(index / HUES.length);
  return { "--hue": HUES[index % HUES.length], "--depth": round % 2 } as CSSProperties;
}

function namedIn(text: string, candidates: string[]): string[] {
  return [...new Set(findMentions(text, candidates).map(({ candidate }) => candidate))];
}

/** Rooms are named in most sentences, so they are coloured only where the answer is one. */
function namesToColour(item: Item): string[] {
  const places = storyPlaces(item.story);
  const rooms = places.filter(({ isRoom }) => isRoom).map(({ name }) => name);
  const containers = places.filter(({ isRoom }) => !isRoom).map(({ name }) => name);
  const asksForRoom = namedIn(item.answer ?? "", rooms).length > 0;
  const answers = answerCandidates(item).filter((name) => asksForRoom || !rooms.includes(name));
  // Choices may be whole sentences, or yes and no.
  return namedIn(item.story, answers).length > 0 ? answers : containers;
}

/** Where the engine has not read the story, its places are guessed from the wording. */
export function paletteOf(item: Item, knownPlaces: string[] = []): Palette {
  const candidates = knownPlaces.length > 0 ? knownPlaces : namesToColour(item);
  // Given events may word a place or a state as the story never does.
  const named = [...new Set([...namedIn(item.story, candidates), ...knownPlaces])];
  return { candidates, colours: new Map(named.map((name, index) => [name, colourAt(index)])) };
}

/** The colour of a place, however it is spelt. */
export function colourOf({ colours }: Palette, place: string): CSSProperties | undefined {
  const key = phraseKey(place);
  return colours.get(place) ?? [...colours].find(([name]) => phraseKey(name) === key)?.[1];
}

/** The containers, with the rooms or the contents where the story or its question turns on those. */
export function namesInWorld({ world, question, answer }: ItemReading): string[] {
  if (!world) return [];
  const { containers, rooms, objects } = world.cast;
  const labels = world.events.flatMap((event) => (event.kind === "label" ? event.contents : []));
  const asksForRoom = question?.matter.kind === "room" || rooms.includes(answer ?? "");
  const isOfContents = question?.matter.kind === "contents" || labels.length > 0;
  const contents = isOfContents ? new Set([...labels, ...objects]) : [];
  const states = world.events.flatMap((event) => (event.kind === "become" ? event.state : []));
  return [...containers, ...(asksForRoom ? rooms : []), ...contents, ...new Set(states)];
}

export function usePalette(record: CheckedRecord): Palette {
  const { story, question, answer, choices } = record;
  const analysis = useAnalysis(record);
  return useMemo(() => {
    if (isWholePrompt({ question }) && !analysis.world) return NO_COLOURS;
    const item = { story: story.slice(0, MAX_STORY_LENGTH), question, answer, choices };
    return paletteOf(item, namesInWorld(analysis));
  }, [story, question, answer, choices, analysis]);
}
