// Statements about where a thing is, in fact or in somebody's mind.

import { containerOf, objectOf } from "#lib/story/events.ts";
import type { Chain, Matter } from "#lib/story/question.ts";
import type { Belief } from "#lib/story/world.ts";
import type { Finding, StatementOf, Time } from "../statement.ts";
import { undecided } from "./reasons.ts";
import type { Retelling } from "./retelling.ts";

type Placing = StatementOf<"location" | "belief" | "action">;

function describe(story: Retelling, chain: Chain, matter: Matter, belief: Belief | null): string {
  const minds = chain.map((person) => `${person} believes`).join(" ");
  if (matter.kind === "topic") {
    return belief
      ? `${chain.at(-1)} hears of it at ${story.at(belief.event)}`
      : "nobody tells them";
  }
  if (!belief) return "the story gives no place for it";
  const since = `from ${story.at(belief.event)}`;
  return minds ? `${minds} ${belief.value}, ${since}` : `it is in the ${belief.value} ${since}`;
}

/** A time that is left unsaid may be any, so what was once so is not held to be false. */
function isOpen(time: Time): boolean {
  return time.kind === "unsaid" || time.kind === "now";
}

export function checkPlacing(story: Retelling, said: Placing, person: string | null): Finding {
  const { matter, value, negated, time } = said;
  const chain = said.kind === "location" || person === null ? [] : [person, ...said.inner];
  const beliefAt = (moment: number): Belief | null => story.world.belief(chain, matter, moment);
  const agreesAt = (moment: number): boolean => (beliefAt(moment)?.value === value) !== negated;
  const finding = (holds: boolean | null, moment: number): Finding => {
    const belief = beliefAt(moment);
    return {
      holds,
      reason: describe(story, chain, matter, belief),
      events: belief ? [belief.event] : [],
    };
  };

  const moments = story.moments(time, matter);
  const [likeliest] = moments;
  if (likeliest === undefined) return undecided("the time that it names was not found");
  const agreeing = moments.find(agreesAt);
  if (agreeing !== undefined) {
    const found = finding(true, agreeing);
    if (time.kind === "initial") story.narrate(found.events);
    return found;
  }
  if (chain.length > 0 && agreesAt(story.end) && time.kind !== "initial")
    return finding(true, story.end);
  const once =
    isOpen(time) || time.kind === "initial"
      ? story.indices.findLast((at) => beliefAt(at) && agreesAt(at))
      : undefined;
  if (once !== undefined && chain.length === 0 && time.kind === "unsaid") {
    const found = finding(true, once);
    story.narrate(found.events);
    return found;
  }
  // It is stale once the trace has itself told of what ended it. And somebody's first belief need
  // not be the thing's first place.
  const isStale = once !== undefined && once < story.furthest && time.kind !== "initial";
  if (once !== undefined && !isStale && (chain.length > 0 || time.kind === "now")) {
    const earlier = finding(null, once);
    return { ...earlier, reason: `only for a time: ${earlier.reason}` };
  }
  const isUnknown = beliefAt(likeliest) === null && matter.kind !== "topic";
  const isHearsay = chain.length === 0 && time.kind === "unsaid" && wasSaid(story, matter, value);
  return finding(isUnknown || isHearsay ? null : false, likeliest);
}

function wasSaid(story: Retelling, matter: Matter, value: string): boolean {
  return story.world.events.some(
    (event) =>
      event.kind === "tell" &&
      containerOf(event) === value &&
      "thing" in matter &&
      objectOf(event) === matter.thing,
  );
}
