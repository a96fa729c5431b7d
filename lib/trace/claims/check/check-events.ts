// Statements about what happened, and in what order.

import { actorsOf } from "#lib/story/events.ts";
import { phraseKey } from "#lib/text/tokens.ts";
import type { Finding, Happening, StatementOf } from "../statement.ts";
import { undecided, whatItIs, whenItIs } from "./reasons.ts";
import type { Retelling } from "./retelling.ts";

/** The statement's happening, as done by one of its people. */
function doneBy(happening: Happening, person: string | null): Happening {
  return { ...happening, who: person === null ? [] : [person] };
}

/** Says what the story has in place of an event that it lacks. */
export function neverHappened(story: Retelling, happening: Happening): Finding {
  const { act, who, container } = happening;
  const loosened = [
    { ...happening, from: null, hearers: [], isPrivate: null, room: null },
    { ...happening, from: null, hearers: [], isPrivate: null, container: null },
    { ...happening, from: null, who: [] },
  ];
  const [nearest] = container === null ? [] : loosened.flatMap((like) => story.fitting(like));
  if (nearest !== undefined) {
    return {
      holds: false,
      reason: `no such event; ${whatItIs(story, nearest)}`,
      events: [nearest],
    };
  }
  const subject = who[0] ?? "nobody";
  const deed = {
    move: "move",
    enter: "entry",
    leave: "exit",
    stay: "stay",
    tell: "words",
    any: "event",
  }[act];
  const reason = `the story has no such ${deed}${who[0] ? ` by ${subject}` : ""}`;
  return { holds: false, reason, events: [] };
}

export function checkEvent(
  story: Retelling,
  said: StatementOf<"event">,
  person: string | null,
): Finding {
  const happening = doneBy(said.happening, person);
  const events = story.fitting(happening);
  if (events.length === 0) {
    // A story need not say that somebody came in, or stayed.
    const isUnsaid = happening.act === "stay" || happening.act === "enter";
    const wasThere = story.indices.some((index) => {
      const room = story.world.roomOf(person ?? "", index);
      return room !== null && (happening.room === null || room === happening.room);
    });
    if (isUnsaid && wasThere) return undecided("the story does not say");
    const finding = neverHappened(story, happening);
    return said.negated ? { ...finding, holds: true } : finding;
  }
  if (said.negated && happening.pick === "later") return nothingMore(story, events);
  const misplaced = outOfTurn(story, said, events, person);
  if (misplaced) return misplaced;
  const meant = story.meant(happening, person);
  if (!said.negated && happening.act !== "stay") {
    story.narrate(meant);
    story.speakOf(meant);
  }
  const index = meant.find((event) => event === story.cursor) ?? meant.at(-1) ?? 0;
  const isComing =
    happening.act === "enter" || happening.act === "stay" || happening.act === "leave";
  const reason = isComing ? whenItIs(story, index, person ?? undefined) : whatItIs(story, index);
  return { holds: !said.negated, reason, events: [index] };
}

/** "Nobody moved it after that" is false only of a move that the trace has not got to. */
function nothingMore(story: Retelling, events: number[]): Finding {
  const { cursor, furthest } = story;
  const next = events.find((index) => index > (cursor ?? -1));
  if (next === undefined) return { holds: true, reason: "no such move comes later", events: [] };
  const isPassedOver = cursor !== null && next > furthest;
  return { holds: isPassedOver ? false : null, reason: whatItIs(story, next), events: [next] };
}

/** "Then" puts an event after the one retold just before it. */
function outOfTurn(
  story: Retelling,
  said: StatementOf<"event">,
  events: number[],
  person: string | null,
): Finding | null {
  if (said.follows === null || said.negated || said.happening.act === "stay") return null;
  const earlier = story.justRetold.filter(
    (index) => said.follows === "any" || actorsOf(story.event(index)).includes(person ?? ""),
  );
  const previous = Math.min(...earlier);
  const latest = events.at(-1) as number;
  if (earlier.length === 0 || latest >= previous) return null;
  const reason = `out of order; ${whatItIs(story, latest)}, and ${whatItIs(story, previous)}`;
  return { holds: false, reason, events: [latest, previous] };
}

/** Stories word likings in many ways, so only the person and the thing are compared. */
export function checkLiking(
  story: Retelling,
  said: StatementOf<"liking">,
  person: string,
): Finding {
  const isMentioned = story.world.events.some(
    (event) =>
      event.kind === "aside" &&
      event.who.includes(person) &&
      phraseKey(story.world.sentences[event.sentence] ?? "").includes(phraseKey(said.thing)),
  );
  if (isMentioned) return undecided("it bears on no belief");
  return {
    holds: false,
    reason: `the story does not say how ${person} feels about it`,
    events: [],
  };
}

export function checkOrder(
  story: Retelling,
  said: StatementOf<"order">,
  person: string | null,
): Finding {
  const happening = doneBy(said.happening, person);
  const { other, relation } = said;
  const own = story.meant(happening, null);
  const others = story
    .meant(
      other.pick === "the" ? { ...other, pick: "some" } : other,
      other.who.length > 0 ? null : person,
    )
    .filter((index) => {
      const isAboutOthers = other.pick === "any" || other.pick === "later";
      return !isAboutOthers || !story.isLeftOut(index, other, person);
    });
  if (own.length === 0) {
    return happening.act === "enter"
      ? undecided("the story does not say")
      : neverHappened(story, happening);
  }
  if (others.length === 0) {
    // "She left before touching it" does not say that she ever did.
    const isAnothersMove =
      other.act === "move" &&
      other.pick === "some" &&
      other.object !== null &&
      !other.who.includes(person ?? "");
    const isDefinite = other.who.length > 0 && (other.container !== null || isAnothersMove);
    return isDefinite ? neverHappened(story, other) : undecided("the story has no such event");
  }
  const pairs = own.flatMap((a) => others.map((b) => [a, b] as const));
  const isOrdered = ([a, b]: readonly [number, number]): boolean =>
    relation === "before" ? a < b : a > b;
  // "Before any move" may leave out the moves that the trace has told of, but no others.
  const isUntold = ([a, b]: readonly [number, number]): boolean =>
    b < a && b > story.furthest && story.event(b).kind === "move";
  const overlooked =
    other.pick === "any" && relation === "before" && own.length === 1
      ? pairs.find(isUntold)
      : undefined;
  const pair = overlooked ? undefined : pairs.find(isOrdered);
  const [a, b] = pair ?? overlooked ?? (pairs[0] as readonly [number, number]);
  story.speakOf([a]);
  story.speakOf(others.filter((index) => !pair || isOrdered([a, index])));
  if (pair) story.narrate([a]);
  const reason = `${whenItIs(story, a, person ?? undefined)}; ${whenItIs(story, b)}`;
  const isPartly = pair && other.pick === "any" && !others.every((index) => isOrdered([a, index]));
  const isSameSentence = !pair && story.at(a) === story.at(b);
  const isVacuous = !pair && other.pick === "later";
  return {
    holds: isPartly || isSameSentence || isVacuous ? null : pair !== undefined,
    reason,
    events: [a, b],
  };
}

/** First or last among everybody, or among the people whom the question names. */
export function checkRank(
  story: Retelling,
  said: StatementOf<"rank">,
  person: string | null,
): Finding {
  const everybody = story.fitting(doneBy(said.happening, null));
  const all = story.meant({ ...doneBy(said.happening, null), pick: "every" }, null);
  const asked = story.question?.chain ?? [];
  const named = all.filter((index) =>
    actorsOf(story.event(index)).some((who) => asked.includes(who)),
  );
  const fields = asked.length > 1 ? [all, named, everybody] : [all, everybody];
  const winners = fields.flatMap((events) => events.at(said.rank === "first" ? 0 : -1) ?? []);
  const won = winners.find((index) => actorsOf(story.event(index)).includes(person ?? ""));
  const index = won ?? winners[0];
  if (index === undefined || person === null || said.happening.act === "stay") {
    return undecided("the story does not say");
  }
  const reason = `${whatItIs(story, index)}, the ${said.rank} to do so`;
  const isAmongSeveral = said.who.length > 1 && won === undefined;
  return {
    holds: isAmongSeveral ? null : (won !== undefined) !== said.negated,
    reason,
    events: [index],
  };
}
