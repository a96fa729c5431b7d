import { isContainerNoun, isRoomNoun, isSceneNoun, isSurfaceNoun } from "../grammar/nouns.ts";
import type { Phrase } from "../grammar/phrases.ts";
import { notUnderstood, Unclear } from "../unclear.ts";

export interface Thing {
  name: string;
  owner?: string;
  /** Who first handled it, and whether as "his" or "hers". */
  firstHandler?: { who: string; isTheirs: boolean };
  /** The container that it is in, or that it was last taken from. */
  container?: Thing;
  /** How things lie in it, once it has held any: "in", "on", "under" or "behind". */
  holds?: string;
  /** Where it was last handled; `null` is the unnamed scene. */
  room?: string | null;
  /** Whether somebody has come or gone through it. */
  isRoom?: boolean;
  isSeeThrough?: boolean;
  /** What its label or its look promises that it holds. */
  label?: string;
}

const SEE_THROUGH = /\b(?:transparent|see-through|clear)\b/i;
const MAYBE_SEE_THROUGH = /\b(?:translucent|glass|open|mesh|wire)\b/i;

export const isSeeThroughName = (name: string): boolean =>
  SEE_THROUGH.test(name) && isContainerNoun(name);

export const isTracked = (thing: Thing): boolean => Boolean(thing.container ?? thing.holds);

export function ownerOf({ owner, firstHandler }: Thing): string | undefined {
  return owner ?? (firstHandler?.isTheirs ? firstHandler.who : undefined);
}

export function isFurniture({ name, holds }: Thing): boolean {
  return holds !== undefined || isContainerNoun(name) || isSurfaceNoun(name);
}

/** A pantry or a closet may be either, so its use in the story decides. */
export function isRoom(thing: Thing): boolean {
  if (thing.isRoom) return true;
  return (isRoomNoun(thing.name) || isSceneNoun(thing.name)) && !isFurniture(thing);
}

/** The things and places mentioned so far, and which of them "it" stands for. */
export class Things {
  /** What the latest clause about objects was about. */
  focus: Thing[] = [];
  lastContainer: Thing | undefined;
  private readonly known = new Map<string, Thing>();

  get all(): Thing[] {
    return [...this.known.values()];
  }

  object(phrase: Phrase, owner?: string): Thing {
    if (phrase.kind === "thing") return this.named(phrase.name, owner);
    if (!/^(?:it|they|them)$/.test(phrase.name)) throw notUnderstood();
    const [thing, rival] = this.focus;
    if (!thing || rival) throw new Unclear(`It is not clear what "${phrase.name}" is.`);
    return thing;
  }

  place(phrase: Phrase, owner?: string): Thing {
    if (phrase.kind === "person") throw notUnderstood();
    const isPronoun = phrase.kind === "pronoun";
    if (isPronoun && !/^(?:it|there)$/.test(phrase.name)) throw notUnderstood();
    const place = isPronoun ? this.lastContainer : this.named(phrase.name, owner);
    if (!place) throw new Unclear(`It is not clear what "${phrase.name}" is.`);
    if (isFurniture(place)) this.lastContainer = place;
    return place;
  }

  private named(name: string, owner?: string): Thing {
    if (MAYBE_SEE_THROUGH.test(name) && isContainerNoun(name) && !isSeeThroughName(name)) {
      throw new Unclear(`People may be able to see into the ${name}.`);
    }
    const key = name.toLowerCase();
    const thing = this.known.get(key) ?? this.shortenedTo(key) ?? { name };
    this.known.set(thing.name.toLowerCase(), thing);
    if (owner && (thing.owner ?? owner) !== owner) {
      throw new Unclear(`There may be more than one ${name}.`);
    }
    thing.owner ??= owner;
    thing.isSeeThrough ||= isSeeThroughName(name);
    return thing;
  }

  /** "The box" is the red box, and "the chocolate" the bar of chocolate, if there is only one. */
  private shortenedTo(key: string): Thing | undefined {
    if (isSceneNoun(key)) return undefined;
    const [thing, rival] = this.all.filter(({ name, isRoom }) => {
      const full = name.toLowerCase();
      const isRoomCutShort =
        isRoom && full.replace("_", " ").startsWith(`${key} `) && !isRoomNoun(key);
      return full.endsWith(` ${key}`) || full.startsWith(`${key} of `) || isRoomCutShort;
    });
    if (rival) throw new Unclear(`It is not clear which ${key} is meant.`);
    return thing;
  }
}
