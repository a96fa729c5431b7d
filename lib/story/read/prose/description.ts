import { type Clause, takeAdjunct } from "../grammar/clause.ts";
import { TRAITS } from "../grammar/nouns.ts";
import type { Phrase } from "../grammar/phrases.ts";
import { notUnderstood, Unclear } from "../unclear.ts";
import { objectOf, placeIn, placeOf, type Spot, WITHIN } from "./handling.ts";
import type { Narrative } from "./narrative.ts";
import { isPersonal } from "./people.ts";
import { beInRoom, roomNamed } from "./rooms.ts";
import { isFurniture, isRoom, isTracked } from "./things.ts";

/** Reads a clause whose subject is a thing or a place. */
export function readAboutThings(story: Narrative, clause: Clause): void {
  const { class: kind, base } = clause.verb;
  if (clause.negated) throw new Unclear("It says what is not so, which is not understood.");
  if (/^(?:this|that)$/.test(clause.subject[0]?.name ?? "") && clause.objects.every(isPersonal)) {
    const who = story.people.resolve(clause.objects);
    story.people.turnTo(who);
    story.aside(who);
    return;
  }
  if (kind === "have" && !clause.passive) {
    readHolding(story, clause);
    return;
  }
  const isPlaced = clause.passive && /^(?:put|have|find|leave|unknown)$/.test(kind);
  if (kind === "be" || kind === "stay" || base === "lie" || isPlaced) {
    readWhereabouts(story, clause);
    return;
  }
  if (!/^(?:shine|bark|chirp|sing)$/.test(base) || clause.objects.length > 0) throw notUnderstood();
  story.aside([]);
}

/** "The box has the ball inside it", "The kitchen holds Ann". */
function readHolding(story: Narrative, clause: Clause): void {
  const inside = takeAdjunct(clause, /^(?:in|inside|within)$/);
  const [holder, another] = clause.subject;
  if (!holder || another || clause.adjuncts.length > 0 || (inside && inside.name !== "it"))
    throw notUnderstood();
  if (clause.objects.some(({ name }) => /\b(?:label|lid|hole|window|note|sign|lock)\b/.test(name)))
    throw notUnderstood();
  locate(story, clause.objects, { ...holder, preposition: "in" });
}

function readWhereabouts(story: Narrative, clause: Clause): void {
  const { subject, tail, objects } = clause;
  const [holder] = subject;
  const [, contents] =
    /^where (?:the|an?) (.+) (?:is|are|was|were)(?: \w+)?$/.exec(tail.join(" ")) ?? [];
  if (contents && holder) {
    locate(story, [{ kind: "thing", name: contents }], { ...holder, preposition: "in" });
    return;
  }
  const spot = takeAdjunct(clause, WITHIN);
  const outer = takeAdjunct(clause, /^(?:in|on)$/);
  if (clause.adjuncts.length + tail.length > 0 || (spot && objects.length > 0))
    throw notUnderstood();
  if (spot) {
    locate(story, subject, spot);
    if (outer) locate(story, [spot], outer);
    return;
  }
  const things = subject.map((phrase) => objectOf(story, phrase));
  const isDescribed = objects.every(
    ({ name }) => TRAITS.has(name) || (name === "empty" && !things.some(isTracked)),
  );
  if (!isDescribed || clause.passive || clause.particles.length > 0) throw notUnderstood();
  const loose = things.filter((thing) => !isFurniture(thing) && !isRoom(thing));
  if (loose.length > 0) story.things.focus = loose;
  story.aside([]);
}

function locate(story: Narrative, phrases: Phrase[], spot: Spot): void {
  if (phrases.length === 0) throw notUnderstood();
  const things = phrases
    .filter((phrase) => phrase.kind !== "person")
    .map((it) => objectOf(story, it));
  const people = story.people.resolve(phrases.filter((phrase) => phrase.kind === "person"));
  if (people.length > 0) beInRoom(story, people, roomNamed(story, spot));
  for (const thing of things) placeIn(story, thing, placeOf(story, spot), spot.preposition);
  const loose = things.filter((thing) => !isFurniture(thing));
  if (loose.length > 0) story.things.focus = loose;
}
