// Which of a trace's claims are perception claims that bear on the question.

import { objectOf } from "#lib/story/events.ts";
import type { StoryQuestion } from "#lib/story/question.ts";
import type { World } from "#lib/story/world.ts";
import type { CheckedClaim, CheckedSentence } from "../claims/check-steps.ts";
import type { Happening, Statement } from "../claims/statement.ts";

export interface Perception extends CheckedClaim {
  /** `null` for a rule. */
  step: number | null;
  /** Those of the question's people whose view of things it is about. */
  about: string[];
}

function isComingOrGoing({ act }: Happening): boolean {
  return act === "leave" || act === "enter";
}

/** "Ann never entered the kitchen" says that she saw nothing there. */
export function deniesEntry(said: Statement): boolean {
  return said.kind === "event" && said.happening.act === "enter" && said.negated && !said.tentative;
}

/** Whose perception a claim tells of. A bare deed counts only as the reason for what they know. */
function perceiversIn({ statement, who }: CheckedClaim, sentence: CheckedSentence): string[] {
  switch (statement.kind) {
    case "witness": {
      const { happening } = statement;
      return isComingOrGoing(happening) ? [...who, ...happening.who] : who;
    }
    case "sighting":
    case "trust":
      return who;
    case "rank":
      return isComingOrGoing(statement.happening) ? who : reasonFor(who, sentence, true);
    case "order": {
      const { happening, other } = statement;
      const isOwnSequence =
        other.who.length > 0 && other.who.every((person) => who.includes(person));
      if (isOwnSequence) return reasonFor(who, sentence, false);
      return [
        ...(isComingOrGoing(happening) ? who : []),
        ...(isComingOrGoing(other) ? other.who : []),
      ];
    }
    case "location":
    case "belief": {
      const { time } = statement;
      if (time.kind !== "relative" || time.to.act === "move") return [];
      if (time.to.act === "tell") return time.relation === "after" ? who : [];
      return time.relation === "when" ? time.to.who : [];
    }
    case "event": {
      const { act, hearers, container } = statement.happening;
      // Naming a hearer without quoting the message says who heard it.
      if (act === "tell") return container === null ? hearers : reasonFor(hearers, sentence, false);
      if (deniesEntry(statement)) return who;
      return statement.negated ? [] : reasonFor(who, sentence, act === "move");
    }
    default:
      return [];
  }
}

/** Those whose own belief the sentence infers. A mover must be said to know, not just to think. */
function reasonFor(people: string[], sentence: CheckedSentence, isMove: boolean): string[] {
  if (!sentence.infers) return [];
  const believers = sentence.claims.flatMap(({ statement, who, claim }) => {
    const isBelief = statement.kind === "belief" || statement.kind === "action";
    return isBelief && (!isMove || /\b(?:kn[eo]w|aware|remember)/i.test(claim.text)) ? who : [];
  });
  return people.filter((person) => believers.includes(person));
}

function isAboutOtherThing(
  { statement, events }: CheckedClaim,
  world: World,
  question: StoryQuestion,
): boolean {
  if (!("thing" in question.matter)) return false;
  const { thing } = question.matter;
  if (statement.kind === "sighting") return statement.object !== thing;
  if ("matter" in statement) return "thing" in statement.matter && statement.matter.thing !== thing;
  const things = events.flatMap((index) => {
    const event = world.events[index];
    return (event && objectOf(event)) ?? [];
  });
  return things.length > 0 && !things.includes(thing);
}

export function perceptionsIn(
  sentences: CheckedSentence[],
  source: "steps" | "rules",
  world: World,
  question: StoryQuestion,
): Perception[] {
  const perceptions: Perception[] = [];
  for (const sentence of sentences) {
    for (const checked of sentence.claims) {
      const about = perceiversIn(checked, sentence).filter((person) =>
        question.chain.includes(person),
      );
      if (about.length === 0 || isAboutOtherThing(checked, world, question)) continue;
      const { claim, statement, holds, who, events } = checked;
      const step = source === "steps" ? sentence.step : null;
      perceptions.push({ claim, statement, holds, who, events, about, step });
    }
  }
  return perceptions;
}

/** Whether a sentence rightly says that one of these people was told the message of an event. */
export function namesHearer({ claims }: CheckedSentence, event: number, people: string[]): boolean {
  return claims.some(({ statement, holds, events }) => {
    const isRetold =
      statement.kind === "event" && !statement.negated && holds && events.includes(event);
    return isRetold && statement.happening.hearers.some((hearer) => people.includes(hearer));
  });
}

export function askedMoment({ moment }: StoryQuestion): number | undefined {
  return moment.kind === "before" ? moment.event - 1 : undefined;
}

/** The event that gave the belief asked about, and the people whose missing the next one keeps it. */
export function turningPoint(
  world: World,
  question: StoryQuestion,
): { event: number; deciders: string[] } {
  const { chain, matter } = question;
  const belief = world.belief(chain, matter, askedMoment(question));
  const learnt = belief?.event ?? -1;
  // Somebody who walks in on a thing learns of a move that was made earlier.
  const real = world.belief([], matter, learnt);
  const isWalkedInOn = world.events[learnt]?.kind !== "tell" && real?.value === belief?.value;
  const event = isWalkedInOn && real ? real.event : learnt;
  const next = world.events.findIndex(
    (_, index) => index > event && world.belief([], matter, index)?.event === index,
  );
  const missers =
    next < 0 ? [] : chain.filter((person) => !world.perceivers(next).includes(person));
  return { event, deciders: missers.length > 0 ? missers : [...chain] };
}
