// Clauses in which somebody looks into a container, or comes upon a thing.

import { type Clause, takeAdjunct } from "../grammar/clause.ts";
import { isSceneNoun } from "../grammar/nouns.ts";
import type { Phrase } from "../grammar/phrases.ts";
import { notUnderstood, Unclear, unclearSight } from "../unclear.ts";
import { objectOf, placeIn, placeOf, reach, WITHIN } from "./handling.ts";
import type { Narrative } from "./narrative.ts";
import { isPersonal } from "./people.ts";
import { isFurniture, isRoom, isTracked, type Thing } from "./things.ts";

/** In "opens the tin and finds pencils", the pencils are in the tin that the label spoke for. */
function justOpened({ lastEvent, things, sentence }: Narrative): Thing | undefined {
  if (lastEvent?.kind !== "inspect" || lastEvent.sentence < sentence - 1) return undefined;
  return things.all.find(({ name, label }) => label && name === lastEvent.container);
}

/** Reads "they find a hat in the suitcase" and "she sees a box and a bucket". */
export function readFinding(story: Narrative, who: string[], clause: Clause): void {
  const spot = takeAdjunct(clause, WITHIN);
  if (clause.adjuncts.length > 0 || clause.content || clause.objects.length === 0)
    throw notUnderstood();
  if (!who.every((person) => story.isPresent(person))) throw unclearSight();
  if (clause.link === "while" || clause.verb.base === "watch") throw notUnderstood();
  const things = clause.objects.map((phrase) => objectOf(story, phrase, who[0]));
  const place = spot ? placeOf(story, spot, who[0]) : justOpened(story);
  for (const thing of things) {
    const wasPlaced = thing.container !== undefined;
    if (place && !isRoom(place)) placeIn(story, thing, place, spot?.preposition ?? "in");
    if (thing.container && (wasPlaced || !place || place.label))
      inspect(story, who, thing.container);
  }
  const objects = things.filter((thing) => !isFurniture(thing));
  if (objects.length > 0) story.things.focus = objects;
  story.aside(who);
}

/** "Anne shows Sally the marble in the box" has both of them look into the box. */
export function readShowing(story: Narrative, who: string[], clause: Clause): void {
  const { content } = clause;
  const viewer = takeAdjunct(clause, /^to$/);
  const phrases = [...(viewer ? [viewer] : []), ...clause.objects];
  const shown = [...phrases.filter((it) => !isPersonal(it)), ...(content?.subject ?? [])];
  const spot = takeAdjunct(content ?? clause, WITHIN);
  const [phrase, another] = shown;
  const isPlain = !content || (content.verb.class === "be" && !content.negated);
  const hasRest = [clause, content].some((it) => it && it.adjuncts.length + it.tail.length > 0);
  const viewers = story.people.resolve(phrases.filter(isPersonal), (it) => !who.includes(it));
  if (!phrase || another || !spot || !isPlain || hasRest || clause.covert || viewers.length === 0) {
    throw new Unclear("What is shown is not simply a thing in its place.");
  }
  const thing = objectOf(story, phrase);
  const place = placeOf(story, spot);
  if (isRoom(place)) throw unclearSight();
  placeIn(story, thing, place, spot.preposition);
  inspect(story, [...who, ...viewers], place);
}

/** Reads "looks in the box", "opens the basket" and "looks around". */
export function readLooking(story: Narrative, who: string[], clause: Clause): void {
  const sought = takeAdjunct(clause, /^for$/);
  if (sought?.kind === "thing") story.things.focus = [objectOf(story, sought)];
  const spot = takeAdjunct(clause, /^(?:in|into|inside|under|underneath|behind)$/);
  const around = takeAdjunct(clause, /^around$/);
  const isInside = clause.particles.some((particle) => /^(?:in|inside)$/.test(particle));
  const phrase: Phrase | undefined =
    spot ?? clause.objects[0] ?? (isInside ? { kind: "pronoun", name: "it" } : undefined);
  if (clause.adjuncts.length > 0 || clause.objects.length > 1) throw notUnderstood();
  if (!who.every((person) => story.isPresent(person))) throw unclearSight();
  if (!phrase) {
    const isIdle = sought || clause.particles.includes("around") || isSceneNoun(around?.name ?? "");
    if (!isIdle) throw notUnderstood();
    story.aside(who);
    return;
  }
  const place = placeOf(story, phrase);
  if (!isFurniture(place))
    throw new Unclear(`It is not clear what the ${place.name} lets them see.`);
  inspect(story, who, place);
}

function inspect(story: Narrative, who: string[], container: Thing): void {
  for (const person of who) {
    if (isTracked(container)) reach(story, person, container);
    story.add({ kind: "inspect", who: person, container: container.name });
  }
}
