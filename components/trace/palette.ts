import { type CSSProperties, useMemo } from "react";
import type { Item } from "#lib/schema/item.ts";
import { answerCandidates, findMentions } from "#lib/trace/candidates.ts";

/** Neighbours are far apart on the colour wheel. A second round takes a deeper shade. */
const HUES = [255, 90, 170, 335, 45, 210, 130, 295];

/** One colour for each container that the story names, in the order in which it names them. */
export interface Palette {
  candidates: string[];
  colours: Map<string, CSSProperties>;
}

function colourAt(index: number): CSSProperties {
  const round = Math.floor(index / HUES.length);
  return { "--hue": HUES[index % HUES.length], "--depth": round % 2 } as CSSProperties;
}

export function paletteOf(item: Item): Palette {
  const candidates = answerCandidates(item);
  const named = new Set(findMentions(item.story, candidates).map((found) => found.candidate));
  const colours = new Map([...named].map((candidate, index) => [candidate, colourAt(index)]));
  return { candidates, colours };
}

export function usePalette({ story, question, answer, choices }: Item): Palette {
  return useMemo(
    () => paletteOf({ story, question, answer, choices }),
    [story, question, answer, choices],
  );
}
