// The short phrases of which a claim's reason is made. Sentences are numbered from 1.

import { actorsOf, containerOf, objectOf } from "#lib/story/events.ts";
import { allOf } from "#lib/text/wording.ts";
import type { Finding } from "../statement.ts";
import type { Retelling } from "./retelling.ts";

export function undecided(reason: string): Finding {
  return { holds: null, reason, events: [] };
}

/** "Ann left at 4", "the move is at 5". */
export function whenItIs(story: Retelling, index: number, person?: string): string {
  const event = story.event(index);
  const actors = person === undefined ? actorsOf(event) : [person];
  const who = actors.length === 1 ? actors[0] : allOf(actors);
  const at = story.at(index);
  switch (event.kind) {
    case "leave":
      return `${who} left at ${at}`;
    case "enter":
      return `${who} went into the ${event.room ?? "room"} at ${at}`;
    case "be":
      return `${who} is there at ${at}`;
    case "move":
    case "carry":
      return `the move is at ${at}`;
    case "tell":
      return `${event.who} speaks at ${at}`;
    default:
      return `it happens at ${at}`;
  }
}

export function whatItIs(story: Retelling, index: number): string {
  const event = story.event(index);
  const container = containerOf(event);
  if (event.kind === "move") {
    return `${event.who} moved the ${event.object} to the ${container} at ${story.at(index)}`;
  }
  if (event.kind === "contain")
    return `the ${event.object} is already in the ${container} at ${story.at(index)}`;
  if (event.kind !== "tell" || container === null) return whenItIs(story, index);
  const said = event.to ? `told ${event.to.join(" and ")}` : "said";
  return `${event.who} ${said} ${container} for the ${objectOf(event)} at ${story.at(index)}`;
}

/** Why somebody did or did not perceive an event. */
export function whereabouts(
  story: Retelling,
  person: string,
  index: number,
): Omit<Finding, "holds"> {
  const event = story.event(index);
  const happens = whenItIs(story, index);
  const only = (reason: string): Omit<Finding, "holds"> => ({ reason, events: [index] });
  if (story.world.perceivers(index).includes(person)) {
    if (event.kind === "tell") return only(`${happens}, and ${person} hears it`);
    const how = event.secretWatchers.includes(person) ? "watches in secret" : "is there";
    return only(`${happens}, and ${person} ${how}`);
  }
  if (event.distracted.includes(person)) return only(`${happens}, and ${person} is distracted`);
  if (event.kind === "tell" && event.to)
    return only(`${happens}, only to ${event.to.join(" and ")}`);
  const exit = story.indices.findLast((earlier) => {
    const step = story.event(earlier);
    return earlier < index && step.kind === "leave" && step.who.includes(person);
  });
  if (exit === undefined) return only(`${happens}, and ${person} is not there`);
  return { reason: `${whenItIs(story, exit, person)}; ${happens}`, events: [exit, index] };
}
