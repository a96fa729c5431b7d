import type { Preset, Split } from "#lib/schema/generation.ts";
import type { Random } from "../stats/random.ts";
import { chooseChain, drawContentsFoils, drawFoils } from "./plots/chains.ts";
import { classicContents, tangledContents } from "./plots/contents-plot.ts";
import type { Plot } from "./plots/plot.ts";
import { classicTransfer, tangledTransfer } from "./plots/transfer-plot.ts";
import { type Asked, linkedQuestions } from "./questions.ts";
import { narrate } from "./telling/narrate.ts";
import { Voice } from "./telling/voice.ts";
import { HELD_OUT, ORDINARY } from "./telling/wordings.ts";

export interface Original {
  plot: Plot;
  voice: Voice;
  text: string;
  questions: Asked[];
}

interface Recipe {
  /** The deepest question outside the held-out split, which goes one deeper. */
  depth: number;
  contentsShare: number;
  castSize(random: Random, depth: number): number;
  transfer(random: Random, castSize: number): Plot;
  contents(random: Random, castSize: number): Plot;
  foils(random: Random, isOfContents: boolean): string[];
}

const RECIPES: Record<Preset, Recipe> = {
  default: {
    depth: 3,
    contentsShare: 0.2,
    castSize: (random, depth) => random.between(depth, depth + 1),
    transfer: tangledTransfer,
    contents: tangledContents,
    foils: (random, isOfContents) => (isOfContents ? drawContentsFoils(random) : drawFoils(random)),
  },
  classic: {
    depth: 1,
    contentsShare: 0.3,
    castSize: () => 2,
    transfer: classicTransfer,
    contents: classicContents,
    foils: (random) => (random.chance(0.4) ? ["real-location"] : []),
  },
};

/** Draws plots until one has, at every order, a question on which that order's foils fail. */
export function makeOriginal(preset: Preset, split: Split, random: Random): Original {
  const recipe = RECIPES[preset];
  const isHeldOut = split === "held-out";
  const depth = recipe.depth + (isHeldOut ? 1 : 0);
  const isOfContents = random.chance(recipe.contentsShare);
  const drawPlot = isOfContents ? recipe.contents : recipe.transfer;
  const castSize = recipe.castSize(random, depth);
  const foilsByOrder = Array.from({ length: depth }, () => recipe.foils(random, isOfContents));
  while (true) {
    const plot = drawPlot(random, castSize);
    const chains = [];
    for (const foils of foilsByOrder) {
      const chain = chooseChain(plot, chains.length + 1, foils, random);
      if (!chain) break;
      chains.push(chain);
    }
    if (chains.length < depth) continue;
    const voice = new Voice(
      isHeldOut ? HELD_OUT : ORDINARY,
      random.pick(["present", "past"]),
      random,
    );
    const text = narrate(plot.world.events, voice)?.join(" ") ?? "";
    return { plot, voice, text, questions: linkedQuestions(plot, chains, random) };
  }
}
