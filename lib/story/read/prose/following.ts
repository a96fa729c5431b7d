import { type Clause, takeAdjunct } from "../grammar/clause.ts";
import { Unclear } from "../unclear.ts";
import type { Narrative } from "./narrative.ts";
import { isPersonal } from "./people.ts";
import { enter, exit, roomNamed } from "./rooms.ts";

const WAYS = { leave: /^(?:out|outside|away)$/, enter: /^(?:in|inside|back)$/ };

/** "Anne follows her" repeats the coming or going that has just been told. */
export function readFollowing(story: Narrative, who: string[], clause: Clause): void {
  const unclear = new Unclear("It is not clear where they follow to.");
  const lead = story.lastEvent;
  if (lead?.kind !== "enter" && lead?.kind !== "leave") throw unclear;
  if (clause.covert || clause.tail.length > 0 || !clause.objects.every(isPersonal)) throw unclear;
  const isLeader = (person: string): boolean => lead.who.includes(person);
  const leaders = story.people.resolve(clause.objects, isLeader);
  const place = takeAdjunct(clause, lead.kind === "leave" ? /^out-of$/ : /^(?:into|to)$/);
  const isSameWay =
    clause.adjuncts.length === 0 &&
    clause.particles.every((particle) => WAYS[lead.kind].test(particle)) &&
    (!place || roomNamed(story, place) === lead.room);
  if (!isSameWay || !leaders.every(isLeader) || who.some(isLeader)) throw unclear;
  if (lead.kind === "enter") enter(story, who, lead.room);
  else if (who.every((person) => story.roomOf(person) === lead.room)) exit(story, who, null);
  else throw unclear;
}
