// Statements about who saw, heard or trusted what.

import { actorsOf, containerOf, objectOf } from "#lib/story/events.ts";
import type { Finding, StatementOf } from "../statement.ts";
import { neverHappened } from "./check-events.ts";
import { undecided, whenItIs, whereabouts } from "./reasons.ts";
import type { Retelling } from "./retelling.ts";

export function checkWitness(
  story: Retelling,
  said: StatementOf<"witness">,
  person: string,
): Finding {
  const { happening, negated, how } = said;
  const events = story.meant(happening, person);
  if (events.length === 0) {
    if (happening.pick === "second" || happening.pick === "third")
      return undecided("it is not clear which is meant");
    if (!negated) return neverHappened(story, happening);
    const wasNotTold = happening.act === "tell";
    return { holds: wasNotTold || null, reason: "the story has no such event", events: [] };
  }
  if (happening.pick !== "that" && happening.pick !== "the") story.speakOf(events);
  const agrees = (index: number): boolean => perceived(story, said, person, index) !== negated;
  const agreeing = events.filter(agrees);
  const index = (negated ? agreeing[0] : agreeing.at(-1)) ?? (events.at(-1) as number);
  const evidence = whereabouts(story, person, index);
  if (agreeing.length > 0 && !negated) story.narrate([index]);
  if (agreeing.length === events.length) return { holds: true, ...evidence };
  if (agreeing.length > 0) {
    const isSweeping = happening.pick === "every" || happening.pick === "any";
    if (!isSweeping) return { holds: true, ...evidence };
    const exceptions = events.filter((event) => !agrees(event));
    // "She saw no move at all" may leave out the moves that the trace has told of, but no others.
    const untold = exceptions.find(
      (event) => event > story.furthest && story.event(event).kind === "move",
    );
    const isExcused = negated && (happening.pick !== "any" || untold === undefined);
    return {
      holds: isExcused ? null : false,
      ...whereabouts(story, person, untold ?? (exceptions[0] as number)),
    };
  }
  // "She saw no further moves" is so where there were none, and one can know without seeing.
  const isOnlyOwn = happening.container === null && isOwn(story, person, events);
  const isEmptyTruth = negated && (happening.pick === "later" || isOnlyOwn);
  const mayKnow = how === "knowledge" && !negated && knowsResult(story, person, index);
  const others = story.meant({ ...happening, pick: "some" }, negated ? person : null);
  const meansOwn = !negated && others.some((other) => isOwn(story, person, [other]));
  const mayMeanOther = happening.pick === "the" && (meansOwn || (negated && others.some(agrees)));
  return { holds: isEmptyTruth || mayKnow || mayMeanOther ? null : false, ...evidence };
}

function isOwn(story: Retelling, person: string, events: number[]): boolean {
  return events.every((index) => actorsOf(story.event(index)).includes(person));
}

function perceived(
  story: Retelling,
  said: StatementOf<"witness">,
  person: string,
  index: number,
): boolean {
  const { world } = story;
  const event = story.event(index);
  if (said.how !== "presence") return world.perceivers(index).includes(person);
  const room = world.roomOf(actorsOf(event)[0] ?? "", event.kind === "enter" ? index : index - 1);
  const isInRoom = room !== null && world.roomOf(person, index - 1) === room;
  return (
    isInRoom || (world.perceivers(index).includes(person) && !event.secretWatchers.includes(person))
  );
}

function knowsResult(story: Retelling, person: string, index: number): boolean {
  const thing = objectOf(story.event(index));
  const belief = thing && story.world.belief([person], { kind: "container", thing });
  return Boolean(
    belief && belief.event >= index && belief.value === containerOf(story.event(index)),
  );
}

export function checkSighting(
  story: Retelling,
  said: StatementOf<"sighting">,
  person: string,
): Finding {
  const { world } = story;
  const { object, place, time } = said;
  const kind = world.cast.rooms.includes(place ?? "") ? "room" : "container";
  const matter = { kind, thing: object } as const;
  const seenAt = (index: number): string | null => {
    const real = world.belief([], matter, index);
    const sees =
      real &&
      (world.isWith(person, object, index) || world.perceivers(real.event).includes(person));
    const believed = sees ? world.belief([person], matter, index) : null;
    // Being told the truth, or reading it on a label, is not seeing it.
    if (!believed || /^(?:tell|label)$/.test(story.event(believed.event).kind)) return null;
    return believed.value === real?.value ? believed.value : null;
  };
  const lastSeen = (until: number): number | undefined =>
    story.indices.findLast((index) => index <= until && seenAt(index) !== null);
  const last = lastSeen(story.end);
  if (place === null && !said.negated) return undecided("no place is named");
  const isLabelled = world.events.some((it) => it.kind === "label" && it.container === place);
  if (last === undefined && isLabelled && !said.negated) {
    return undecided(`it may mean only the outside of the ${place}`);
  }
  if (last === undefined) {
    return {
      holds: said.negated,
      reason: `${person} never sees where the ${object} is`,
      events: [],
    };
  }
  const placed = (index: number): number => world.belief([], matter, index)?.event ?? index;
  const isTimed = time.kind === "relative" || time.kind === "now";
  const lastMoments = isTimed ? [story.end, ...story.moments(time, matter)] : [story.end];
  const candidates =
    said.isLast && time.kind !== "initial"
      ? lastMoments.flatMap((moment) => lastSeen(moment) ?? [])
      : story.indices;
  const sighting = candidates.findLast(
    (index) => seenAt(index) !== null && (place === null || seenAt(index) === place),
  );
  if (sighting !== undefined) {
    if (!said.negated) story.narrate([sighting]);
    const reason = `it is in the ${seenAt(sighting)} from ${story.at(placed(sighting))}, with ${person} there`;
    return { holds: !said.negated, reason, events: [placed(sighting)] };
  }
  const reason = `${person} last saw it in the ${seenAt(last)}, where it is from ${story.at(placed(last))}`;
  // What somebody "last knew" may have been told to them.
  const wasTold = said.isLast && world.belief([person], matter)?.value === place;
  return { holds: wasTold ? null : said.negated, reason, events: [placed(last)] };
}

export function checkTrust(story: Retelling, said: StatementOf<"trust">, person: string): Finding {
  const { world } = story;
  const heard = story.indices.filter((index) => {
    const event = story.event(index);
    return (
      event.kind === "tell" &&
      event.who === said.speaker &&
      world.perceivers(index).includes(person)
    );
  });
  const agreeing = heard.filter((index) => world.trusts(person, index) !== said.negated);
  const index = agreeing[0] ?? heard[0];
  if (index === undefined || person === said.speaker) {
    return undecided(`${person} hears nothing from ${said.speaker}`);
  }
  const takes = world.trusts(person, index) ? "takes" : "does not take";
  const reason = `${whenItIs(story, index)}, and ${person} ${takes} their word`;
  return { holds: agreeing.length > 0, reason, events: [index, ...agreeing.slice(1)] };
}
