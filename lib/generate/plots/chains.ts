import type { Random } from "#lib/stats/random.ts";
import type { Chain, Matter } from "#lib/story/question.ts";
import { answerByShortcuts, SHORTCUTS } from "#lib/story/shortcuts/registry.ts";
import type { World } from "#lib/story/world.ts";
import type { Plot } from "./plot.ts";

/** Each shortcut is made to fail on this share of questions. On the rest it is right or wrong as it falls. */
const FOILED = 0.5;

/** The names of the shortcuts that one question has to defeat. */
export function drawFoils(random: Random): string[] {
  return SHORTCUTS.filter((it) => it.readsStory && random.chance(FOILED)).map(({ name }) => name);
}

/** Only two shortcuts answer on contents, and one of them is made to fail. */
export function drawContentsFoils(random: Random): string[] {
  return [random.pick(["real-location", "first-location"])];
}

/** Nobody is named twice, unless there are too few people. */
function chainsOf(people: string[], order: number): Chain[] {
  if (order === 0) return [[]];
  return chainsOf(people, order - 1).flatMap((chain) => {
    const barred = order > people.length ? chain.slice(-1) : chain;
    return people.filter((person) => !barred.includes(person)).map((person) => [...chain, person]);
  });
}

/**
 * Somebody who is sent word of a change may well guess that those who stayed behind saw it. The
 * engine makes no such guess, so a careful reader could differ from it, and that is never asked.
 */
export function isClearCut(world: World, chain: Chain, matter: Matter): boolean {
  const belief = world.belief(chain, matter);
  if (!belief) return false;
  return chain.every((_, depth) => {
    const outer = world.belief(chain.slice(0, depth), matter);
    const isHearsay = outer !== null && world.events[outer.event]?.kind === "tell";
    return !isHearsay || outer.event <= belief.event;
  });
}

/** What each shortcut that reads the story answers. One that does not apply answers what is really so. */
function shortcutAnswers(
  world: World,
  chain: Chain,
  matter: Matter,
): Record<string, string | null> {
  const question = { chain, matter, moment: { kind: "now" } } as const;
  const real = world.belief([], matter)?.value ?? null;
  const answers = Object.entries(answerByShortcuts({ world, question, options: null }));
  return Object.fromEntries(answers.map(([name, answer]) => [name, answer ?? real]));
}

/** The first, in a random order, of the chains that are fair to ask about and whose belief is wanted. */
export function findChain(
  { world, matter }: Plot,
  order: number,
  isWanted: (chain: Chain) => boolean,
  random: Random,
): Chain | null {
  const chains = random.shuffle(chainsOf(world.cast.people, order));
  return chains.find((chain) => isClearCut(world, chain, matter) && isWanted(chain)) ?? null;
}

/** Whom to ask about, so that the foils fail. `null` if the plot has no such people. */
export function chooseChain(
  plot: Plot,
  order: number,
  foils: string[],
  random: Random,
): Chain | null {
  const { world, matter } = plot;
  const defeatsFoils = (it: Chain): boolean => {
    const gold = world.belief(it, matter)?.value;
    const answers = shortcutAnswers(world, it, matter);
    return foils.every((name) => answers[name] !== gold);
  };
  return findChain(plot, order, defeatsFoils, random);
}
