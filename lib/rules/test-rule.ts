import { LRUCache } from "lru-cache";
import type { RuleFiring, RuleStatus } from "#lib/schema/record.ts";
import { oncePer } from "#lib/story/once-per.ts";
import type { World } from "#lib/story/world.ts";
import { type Atom, peopleIn, type RuleLogic } from "./logic.ts";
import { LONGEST_RULE } from "./read/read-rule.ts";
import { readRuleIn } from "./read/recent-rules.ts";
import { type Firing, runRule } from "./run-rule.ts";

/** A rule as it fares in one story. */
export interface RuleTest {
  status: RuleStatus;
  /** `null` where it was not read. */
  logic: RuleLogic | null;
  firings: Firing[];
  reason: string;
}

function statusOf(firings: Firing[]): RuleStatus {
  if (firings.length === 0) return "idle";
  return firings.some(({ failed }) => failed) ? "fails" : "holds";
}

/** Whom a firing is about, and at which sentence. */
export function locate({ trial, atoms, failed }: Firing): RuleFiring {
  const { course, situation } = trial;
  const subjects = atoms.flatMap((atom) => peopleIn(atom).slice(0, 1));
  return {
    people: [...new Set(subjects.map((who) => trial.person(who)))],
    sentence: course.world.events[situation.event]?.sentence ?? 0,
    holds: failed === null,
  };
}

function whatIsSo(atom: Atom, { trial }: Firing): string {
  const { course, moment } = trial;
  const chain = "who" in atom ? trial.chain({ minds: [], ...atom }) : [];
  const subject = chain.join(" thinks ");
  const does = (verb: string): string => `${subject} ${atom.negated ? "does" : "does not"} ${verb}`;
  const place = course.placeAt(moment, chain);
  switch (atom.kind) {
    case "is":
      return `it is in the ${place}`;
    case "believes":
    case "looks":
      return place === null ? `${subject} has no place in mind` : `${subject} believes ${place}`;
    case "trusts":
      return does("take the speaker's word");
    case "knows":
      return does("know of the move");
    case "sees":
    case "spies":
    case "sights":
      return does("see it");
    default:
      return `it is not so of ${subject}`;
  }
}

/** Why a rule has its status. Sentences are numbered from 1. */
export function explain(firings: Firing[]): string {
  const wrong = firings.find(({ failed }) => failed);
  if (!wrong?.failed) {
    return firings.length > 0 ? "It is right wherever it applies." : "Its condition is never met.";
  }
  const events = wrong.trial.course.world.events;
  const sentence = (events[wrong.trial.moment]?.sentence ?? 0) + 1;
  return `After sentence ${sentence}, ${whatIsSo(wrong.failed, wrong)}.`;
}

function test(text: string, world: World): RuleTest {
  const reading = readRuleIn(text, world.cast);
  if (reading.kind === "unread")
    return { status: "unchecked", logic: null, firings: [], reason: reading.reason };
  const { logic } = reading;
  const firings = runRule(logic, world);
  if (!firings)
    return {
      status: "unchecked",
      logic,
      firings: [],
      reason: "The story is too large to try it on.",
    };
  return { status: statusOf(firings), logic, firings, reason: explain(firings) };
}

// Models write the same few rules for every question on a story.
const recentTests = oncePer((_: World) => new LRUCache<string, RuleTest>({ max: 32 }));

/** Reads a rule with the story's names, and runs it there. */
export function testRule(text: string, world: World): RuleTest {
  if (text.length > LONGEST_RULE) return test(text, world);
  const recent = recentTests(world);
  const known = recent.get(text);
  if (known) return known;
  // A slice would keep its whole output in memory for as long as the story is remembered.
  const copy = Array.from(text).join("");
  const result = test(copy, world);
  recent.set(copy, result);
  return result;
}
