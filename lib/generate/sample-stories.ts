import type { Chain } from "#lib/story/question.ts";
import { Random } from "../stats/random.ts";
import { findChain } from "./plots/chains.ts";
import { classicTransfer, tangledTransfer } from "./plots/transfer-plot.ts";
import { beliefQuestion } from "./questions.ts";
import { narrate } from "./telling/narrate.ts";
import { Voice } from "./telling/voice.ts";
import { ORDINARY } from "./telling/wordings.ts";
import { isTrueBelief } from "./twins/twin.ts";

export interface SampleStory {
  text: string;
  /** Where-questions, one of each order from 1 to 4. */
  questions: string[];
}

const ORDERS = [1, 2, 3, 4];

function drawStory(random: Random, isShort: boolean, isMistaken: boolean): SampleStory {
  while (true) {
    const plot = isShort ? classicTransfer(random) : tangledTransfer(random, random.between(2, 4));
    const isWanted = (chain: Chain): boolean =>
      isTrueBelief(plot.world, chain, plot.matter) !== isMistaken;
    const chains = ORDERS.map((order) => findChain(plot, order, isWanted, random));
    if (!chains.every((chain) => chain !== null)) continue;
    return {
      text: narrate(plot.world.events, new Voice(ORDINARY, "present", random))?.join(" ") ?? "",
      questions: chains.map((chain) => beliefQuestion(plot.matter, chain)),
    };
  }
}

/**
 * Stories to test rules on, a third of them short. Every other one asks about false beliefs, so
 * that a rule which takes belief for reality is right half of the time at each order.
 */
export function sampleStories(count: number, seed: number): SampleStory[] {
  return Array.from({ length: count }, (_, index) =>
    drawStory(Random.named("sample", seed, index), index % 3 === 0, index % 2 === 0),
  );
}
