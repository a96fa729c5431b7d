import { ARTICLES, wordSet } from "#lib/text/tokens.ts";

const RELATIONS: Record<string, string> = {
  in: "in inside into within",
  on: "on onto atop upon top",
  under: "under underneath beneath below",
  behind: "behind",
  beside: "beside near next",
  at: "at to",
};

/** The spatial relation that a preposition stands for. */
export const RELATION_OF: ReadonlyMap<string, string> = new Map(
  Object.entries(RELATIONS).flatMap(([relation, words]) =>
    words.split(" ").map((word): [string, string] => [word, relation]),
  ),
);

export const AUXILIARIES = wordSet(`is are was were be been being am do does did has have had
  will would can could may might shall should must`);

export const PRONOUNS = wordSet("he she it they we i you him them me us");

/** These open a clause that gives a reason, a time or a concession rather than the answer. */
export const SUBORDINATORS = wordSet(`because since although though while whilst whereas where
  which who when whenever after before until unless if despite unaware unbeknownst as given
  considering due based once knowing having`);

export const CONNECTIVES = wordSet("but so therefore thus hence however yet then consequently");

export const NEGATIONS = wordSet(`not never neither nor no nowhere unlikely without
  excluding avoid avoids ignore ignores skip skips dont doesnt didnt isnt wont cant wouldnt`);

/** Words that carry no content of their own, and so end a noun phrase. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set([
  ...ARTICLES,
  ...RELATION_OF.keys(),
  ...AUXILIARIES,
  ...PRONOUNS,
  ...SUBORDINATORS,
  ...CONNECTIVES,
  ...NEGATIONS,
  ...wordSet(`except and or either both of for from with by out off about over through that this these
    those there here what than rather instead also still now again just only too very most
    really actually probably likely definitely certainly clearly presumably indeed maybe perhaps
    possibly first later earlier back away together some any own same all 的 了 在 里 是 会 去 她 他`),
]);

export const ROOMS = wordSet(`room kitchen garden hall hallway bedroom bathroom office garage
  attic basement cellar lounge porch patio yard backyard playroom sunroom study studio workshop
  staircase laundry library classroom lobby den corridor`);

/** Enough to join "looks", "looked" and "looking"; the result need not be a word. */
export function stem(word: string): string {
  return word.length > 3 ? word.replace(/(?<=.{3})(?:ing|ed|es|(?<!s)s|e)$/, "") : word;
}
