import type { Clause } from "../grammar/clause.ts";
import type { Phrase } from "../grammar/phrases.ts";
import { Unclear } from "../unclear.ts";
import type { Narrative } from "./narrative.ts";
import { ownerOf, type Thing } from "./things.ts";

/** Verbs that take for granted that their object already lies somewhere. */
const RELOCATING = /^(?:move|transfer|shift|relocate|remove|steal)$/;

export interface Mention {
  who: string;
  phrase: Phrase;
  /** Whether the wording takes for granted that the thing already lies somewhere. */
  isPresupposed: boolean;
}

export function presupposesPlace({ verb, adjuncts }: Clause): boolean {
  const hasSource = adjuncts.some(({ preposition }) => /^(?:from|out-of|off)$/.test(preposition));
  return hasSource || RELOCATING.test(verb.base) || verb.class === "take";
}

/** Things are known by name, so two under one name and one under two names are both refused. */
export function requireOneOfAKind(story: Narrative, thing: Thing, mention: Mention): void {
  const { who, phrase } = mention;
  if (thing.holds) throw new Unclear(`The ${thing.name} is moved with things in it.`);
  const isIndefinite = /^(?:an?|some)$/.test(phrase.determiner ?? "");
  if ((thing.container && isIndefinite) || mayBeAnothers(story, thing, mention)) {
    throw new Unclear(`There may be more than one ${thing.name}.`);
  }
  const isTheirs = !thing.container && story.people.mayMean(phrase.owner ?? "", who);
  thing.firstHandler ??= { who, isTheirs };
  if (thing.container) return;
  // After "a ball" and "a second ball", nothing tells which one "the ball" is.
  const namesake = story.things.all.find(
    ({ name, container }) => container && thing.name.endsWith(` ${name}`),
  );
  if (namesake) throw new Unclear(`There may be more than one ${namesake.name}.`);
  if (!isIndefinite) requireNoAlias(story, thing, mention);
}

/** "Anne takes her marble" may be Sally's, but "Anne puts her marble in the box" may be a second. */
function mayBeAnothers(story: Narrative, thing: Thing, mention: Mention): boolean {
  const { who, phrase, isPresupposed } = mention;
  const holder = ownerOf(thing) ?? thing.firstHandler?.who;
  if (!phrase.owner || holder === undefined) return false;
  const isTakenUp = isPresupposed || story.inHand?.thing === thing;
  if (!/^(?:his|her|their)$/.test(phrase.owner)) {
    const isRivalClaim = thing.firstHandler?.isTheirs && thing.firstHandler.who !== thing.owner;
    return thing.owner !== undefined && Boolean(isRivalClaim);
  }
  if (holder === who) return false;
  if (phrase.isOwn) return true;
  if (!story.people.mayMean(phrase.owner, who)) return false;
  const isHolderRuledOut = !story.people.mayMean(phrase.owner, holder);
  return !isTakenUp || (isHolderRuledOut && ownerOf(thing) !== undefined);
}

/** "The chocolate bar" may come back as "the sweet". */
function requireNoAlias(story: Narrative, thing: Thing, { isPresupposed }: Mention): void {
  const { all } = story.things;
  const isKnown = all.indexOf(thing) < all.findLastIndex((it) => it.container);
  const double = all.find(
    ({ name, container }) =>
      container && (isPresupposed || name.includes(thing.name) || thing.name.includes(name)),
  );
  if (double && !isKnown && !thing.owner) {
    throw new Unclear(`It is not clear whether the ${thing.name} is the ${double.name}.`);
  }
}
