import type { TellEvent } from "#lib/story/engine/perception.ts";
import type { Clause } from "../grammar/clause.ts";
import { notUnderstood, Unclear } from "../unclear.ts";
import type { Narrative } from "./narrative.ts";
import { isPersonal } from "./people.ts";

const WHAT_IS_SAID = /^(?:it|this|that|everything|anything|conversation|call|words?|lie|claim)$/;

/** The words just spoken, which "overhears them" and "doesn't believe her" are about. */
function wordsMeant(story: Narrative, who: string[], clause: Clause): TellEvent {
  const told = story.lastEvent;
  if (told?.kind !== "tell" || who.includes(told.who)) throw notUnderstood();
  const { objects, adjuncts, tail, link } = clause;
  const isPlain = objects.every((it) => isPersonal(it) || WHAT_IS_SAID.test(it.name));
  const isFromOutside = adjuncts.every((it) => /^(?:from|through)$/.test(it.preposition));
  if (!isPlain || !isFromOutside || tail.length > 0 || link) throw notUnderstood();
  const named = story.people.resolve(objects.filter((it) => it.kind === "person"));
  if (named.length > 0 && !named.includes(told.who)) throw notUnderstood();
  return told;
}

/** Reads "overhears", "hears them" and "doesn't hear". */
export function readHearing(story: Narrative, who: string[], clause: Clause): void {
  const told = wordsMeant(story, who, clause);
  for (const person of who) {
    const isAddressed = told.to ? told.to.includes(person) : story.isPresent(person);
    const isNear = told.inEarshot?.includes(person);
    told.inEarshot &&= told.inEarshot.filter((other) => other !== person);
    if (clause.negated) {
      if (isAddressed) story.note(told, person, "distracted", story.sentence);
    } else if (isNear && clause.verb.base === "hear") told.to?.push(person);
    else if (!isAddressed || told.distracted.includes(person)) {
      story.note(told, person, "watching", story.sentence);
    }
  }
  story.aside(who);
}

/** Reads "believes her", "doesn't trust Sue" and "doubts it". */
export function readTrusting(story: Narrative, who: string[], clause: Clause): void {
  const told = wordsMeant(story, who, clause);
  const isDoubting = clause.negated !== /^(?:doubt|distrust|disbelieve)$/.test(clause.verb.base);
  const hasHeard = (person: string): boolean =>
    told.secretWatchers.includes(person) || (told.to?.includes(person) ?? story.isPresent(person));
  if (!who.every(hasHeard)) throw new Unclear("It is not clear what they have heard.");
  if (isDoubting) told.doubters = [...(told.doubters ?? []), ...who];
  else if (who.some((person) => !story.cameBack.has(person) && story.isPresent(person))) {
    throw new Unclear("It is not clear whether words outweigh what they saw.");
  }
  story.aside(who);
}
