import { type Clause, takeAdjunct } from "../grammar/clause.ts";
import { isOpeningNoun, TRAITS } from "../grammar/nouns.ts";
import { leftUnplaced, notUnderstood, Unclear } from "../unclear.ts";
import { attend, isWatchingUnseen } from "./attention.ts";
import { objectOf, placeIn, placeOf, WITHIN } from "./handling.ts";
import { readPresence } from "./motion.ts";
import type { Narrative } from "./narrative.ts";
import { isPersonal } from "./people.ts";
import { isFurniture, isTracked } from "./things.ts";

/** In "Anne moves it. Sally is away.", Sally may have been away all along. */
export function requireAfterMove(story: Narrative, who: string[], clause: Clause): void {
  const event = story.lastMove?.event;
  const isByAnother = event !== undefined && "who" in event && !who.some((it) => it === event.who);
  const isStative = clause.verb.class === "be" || clause.progressive;
  const isJustAfter = event !== undefined && event.sentence >= story.sentence - 1;
  if (isByAnother && isStative && isJustAfter && !clause.link && !clause.subsequent) {
    throw new Unclear("It is not clear whether this was already so during the move.");
  }
}

/** Reads where and how people are. */
export function readState(story: Narrative, who: string[], clause: Clause): void {
  const whereBefore = who.map((person) => story.roomOf(person));
  const state = clause.verb.class === "be" ? (clause.objects[0]?.name ?? "") : "";
  if (/^(?:asleep|fast asleep|blindfolded|distracted)$/.test(state) && !clause.negated) {
    const isLasting = state !== "distracted";
    if (isLasting) readPresence(story, who, clause);
    requireAfterMove(story, who, clause);
    attend(story, who, isLasting ? "unseeing" : "distracted", isLasting && !clause.link);
    return;
  }
  const company = takeAdjunct(clause, /^with$/);
  const isCompany = company !== null && isPersonal(company);
  const everybody = isCompany ? [...who, ...story.people.resolve([company])] : who;
  if (company && !isCompany) {
    const toy = objectOf(story, company);
    if (toy.container) throw leftUnplaced(toy);
    story.things.focus = [toy];
  }
  const isTrait = clause.objects.every(
    ({ name }) => TRAITS.has(name) || /^(?:gone|absent|playing|shopping)$/.test(name),
  );
  const followsMove = story.lastEvent === story.lastMove?.event;
  const isPlaced = readPresence(story, everybody, clause);
  if (!isTrait && !(isPlaced && /^(?:play|cook|study)$/.test(clause.verb.base)))
    throw notUnderstood();
  const hasGone = who.some(
    (person, at) => story.roomOf(person) !== whereBefore[at] && whereBefore[at] === story.scene,
  );
  if (hasGone && followsMove) requireAfterMove(story, who, clause);
  const mayBeEngrossed =
    clause.link === "while" && !isPlaced && who.some((it) => story.isPresent(it));
  if (clause.adjuncts.length > 0 || mayBeEngrossed || (clause.negated && !isPlaced))
    throw notUnderstood();
  if (!isPlaced) story.aside(everybody);
}

export function readHaving(story: Narrative, who: string[], clause: Clause): void {
  const spot = takeAdjunct(clause, WITHIN);
  if (clause.adjuncts.length > 0 || clause.objects.length === 0) throw notUnderstood();
  if (clause.objects.every(isPersonal)) {
    story.aside([...who, ...story.people.resolve(clause.objects)]);
    return;
  }
  const owner = who.length === 1 ? who[0] : undefined;
  const things = clause.objects.map((phrase) => story.things.object(phrase, owner));
  for (const thing of things) {
    if (spot) placeIn(story, thing, placeOf(story, spot, owner), spot.preposition);
    else if (thing.container) throw leftUnplaced(thing);
    else if (isFurniture(thing)) story.things.lastContainer = thing;
  }
  const objects = things.filter((thing) => !isFurniture(thing));
  if (objects.length > 0) story.things.focus = objects;
  story.aside(who);
}

/** A liking, a smile or a closed lid changes nothing, but may bring in a thing for "it". */
export function readMention(story: Narrative, who: string[], clause: Clause): void {
  const { class: kind } = clause.verb;
  const phrases = clause.objects.filter((phrase) => phrase.kind === "thing");
  const things = phrases.map((phrase) => objectOf(story, phrase));
  const isOnTracked = things.some(isTracked) || clause.objects.some(({ name }) => name === "it");
  const mayBeEngrossed = clause.link === "while" && who.some((person) => story.isPresent(person));
  const isPlaced =
    clause.adjuncts.some(({ phrases }) => !phrases.every(isPersonal)) ||
    clause.particles.length > 0;
  if (kind !== "like" && (isPlaced || mayBeEngrossed)) throw notUnderstood();
  const isAtSomebody = [...clause.objects, ...clause.adjuncts.flatMap((it) => it.phrases)].some(
    isPersonal,
  );
  if (
    kind === "pastime" &&
    isAtSomebody &&
    story.people.all.some((it) => isWatchingUnseen(story, it))
  ) {
    throw new Unclear("It is not clear who knows that somebody is watching.");
  }
  const isErrand =
    /^(?:need|buy)$/.test(clause.verb.base) && (clause.tail.length > 0 || kind === "pastime");
  if (isErrand && story.lastEvent && who.some((person) => story.isPresent(person))) {
    throw new Unclear("It is not clear whether they leave the room.");
  }
  if (kind === "pastime" && isOnTracked) throw notUnderstood();
  if (
    kind === "close" &&
    things.some(({ name }) => isOpeningNoun(name)) &&
    story.attention.size > 0
  )
    throw notUnderstood();
  const objects = things.filter((thing) => !isFurniture(thing) && !isOpeningNoun(thing.name));
  if (objects.length > 0)
    story.things.focus = [...new Set([...objects, ...story.things.focus.filter(isTracked)])];
  story.aside([
    ...who,
    ...story.people.resolve(clause.objects.filter((it) => it.kind === "person")),
  ]);
}
