import { notUnderstood } from "../unclear.ts";
import { isRoomNoun } from "./nouns.ts";
import type { Phrase } from "./phrases.ts";
import type { Verb } from "./verbs.ts";

type Adjunct = { preposition: string; phrases: Phrase[]; isFronted?: boolean };

export interface Clause {
  /** The subordinating word, such as "while", or empty. */
  link: string;
  /** Whether "and", "but" or the sentence's start comes before it. */
  opens: boolean;
  /** Empty where it is shared with another clause. */
  subject: Phrase[];
  verb: Verb;
  negated: boolean;
  passive: boolean;
  progressive: boolean;
  perfect: boolean;
  pluperfect: boolean;
  covert: boolean;
  /** Said to come after what went before, with "then" or "later". */
  subsequent: boolean;
  timing?: "meanwhile" | "later" | "much-later";
  tense?: "past" | "present";
  /** How loudly it is said, where an adverb tells. */
  voice?: "low" | "loud";
  /** Borrows the verb of the clause before: "and the wallet in the bag". */
  gapped?: boolean;
  objects: Phrase[];
  particles: string[];
  adjuncts: Adjunct[];
  /** The words of "to play" or "what happened", which narrate no event. */
  tail: string[];
  /** What is said or seen. */
  content: Clause | null;
}

/** Takes a phrase out of the clause, so that whatever is left over is known to be unread. */
export function takeAdjunct(clause: Clause, prepositions: RegExp): (Phrase & Marked) | null {
  const at = clause.adjuncts.findIndex(({ preposition }) => prepositions.test(preposition));
  const adjunct = clause.adjuncts[at];
  if (!adjunct) return null;
  const [phrase, another] = adjunct.phrases;
  if (!phrase || another) throw notUnderstood();
  clause.adjuncts.splice(at, 1);
  return { ...phrase, preposition: adjunct.preposition };
}

/** Takes the "At school," or "In the kitchen," that opens a clause. */
export function takeSetting(clause: Clause): Phrase | null {
  const [first] = clause.adjuncts;
  const isRoom = isRoomNoun(first?.phrases[0]?.name ?? "");
  return first?.isFronted && isRoom && /^(?:at|in)$/.test(first.preposition)
    ? takeAdjunct(clause, /^(?:at|in)$/)
    : null;
}

type Marked = { preposition: string };

export function hasParticle(clause: Clause, particles: RegExp): boolean {
  return clause.particles.some((particle) => particles.test(particle));
}

export function isHandling({ verb }: Clause): boolean {
  return /^(?:take|put)$/.test(verb.class) || verb.base === "move";
}

export function isMotion(clause: Clause): boolean {
  return /^(?:go|come|return|leave)$/.test(clause.verb.class) && !isHandling(clause);
}
