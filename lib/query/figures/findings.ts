import type { GivenEvents } from "#lib/schema/given-events.ts";
import type { CheckedRecord, Verdict } from "#lib/schema/record.ts";
import { SHORTCUTS } from "#lib/story/shortcuts/registry.ts";
import { groupedRules } from "../rules/grouping.ts";
import { ALL_SHORTCUTS, type CheckerFacet } from "../traces/filter.ts";

/** All that figures and filters need of a record. Both read it, so a rate opens exactly its traces. */
export interface Findings
  extends Pick<
    CheckedRecord,
    "correct" | "correctByDerived" | "goldContradicted" | "order" | "convention" | "verdict"
  > {
  /** A question counts as one about belief unless it is known to ask for a fact. */
  isBelief: boolean;
  hasDerived: boolean;
  /** `null` unless a model or a person gave the events. */
  given: GivenEvents["origin"] | null;
  /** A model's events lead to another answer than gold. */
  isDisputed: boolean;
  /** Shortcuts by name. One that needs a story that was not read, or options, is in neither. */
  right: string[];
  failing: string[];
  /** Those of either list that have no answer for this item. */
  silent: string[];
  followed: string[];
  allFail: boolean | null;
}

/** Whether the checker came to a judgement of the reasoning. */
export function isJudged(verdict: Verdict | null): boolean {
  return verdict !== null && !["unchecked", "no-reasoning", "control"].includes(verdict);
}

/** On an unread story only bad reasoning can be recognised, so counting it would tilt the shares. */
export function isFairlyJudged({
  hasDerived,
  verdict,
}: Pick<Findings, "hasDerived" | "verdict">): boolean {
  return hasDerived && isJudged(verdict);
}

export function findingsOf(record: CheckedRecord): Findings {
  const { correct, correctByDerived, order, convention, verdict } = record;
  const given = record.events?.origin ?? null;
  // A model's events are no witness for or against gold.
  const goldContradicted = given === "model" ? null : record.goldContradicted;
  const hasDerived = record.derivedAnswer !== null;
  const answers = (name: string): boolean => (record.shortcuts?.[name] ?? null) !== null;
  const isRight = (name: string): boolean => record.shortcutsRight?.includes(name) ?? false;

  // No shortcut that reads the story has anything to say on a question that is not about a place.
  const fromStory = SHORTCUTS.filter(({ name, readsStory }) => readsStory && answers(name));
  const hasTruth = record.shortcutsRight !== null;
  const names = SHORTCUTS.filter(({ name, readsStory }) => {
    return hasTruth && (readsStory ? fromStory.length > 0 : answers(name));
  }).map(({ name }) => name);
  return {
    correct,
    correctByDerived,
    goldContradicted,
    order,
    convention,
    verdict,
    isBelief: order !== 0,
    hasDerived,
    given,
    isDisputed: given === "model" && record.goldContradicted === true,
    right: names.filter(isRight),
    failing: names.filter((name) => !isRight(name)),
    silent: names.filter((name) => !answers(name)),
    followed: record.shortcutsFollowed ?? [],
    allFail: hasTruth && fromStory.length > 0 ? !fromStory.some(({ name }) => isRight(name)) : null,
  };
}

function goldStanding({ hasDerived, goldContradicted }: Findings): string[] {
  if (!hasDerived) return ["unread"];
  if (goldContradicted === null) return [];
  return [goldContradicted ? "contradicted" : "confirmed"];
}

function eventsStanding({ events, goldContradicted }: CheckedRecord): string[] {
  if (!events) return [];
  return events.origin === "model" && goldContradicted ? ["model", "disputed"] : [events.origin];
}

function stepsStanding({ output, steps, firstError }: CheckedRecord): string[] {
  if (output === null) return [];
  if (firstError !== null) return ["false"];
  return [steps.some(({ status }) => status === "true") ? "true" : "unchecked"];
}

/** The facets that the checker gives a trace, or a dataset's row. */
export function checkerFacets(record: CheckedRecord): [key: string, value: string][] {
  const findings = findingsOf(record);
  const rules = groupedRules(record);
  const values: Record<CheckerFacet, string[]> = {
    verdict: record.verdict === null ? [] : [record.verdict],
    asks: [findings.isBelief ? "belief" : "fact"],
    order: record.order === null ? [] : [String(record.order)],
    steps: stepsStanding(record),
    fails: [...findings.failing, ...(findings.allFail ? [ALL_SHORTCUTS] : [])],
    follows: findings.followed,
    rules: rules.map(({ rule }) => rule.status),
    wrote: rules.map(({ group }) => group.key),
    obeyed: rules.flatMap(({ rule, group }) => (rule.followed && group.logic ? group.key : [])),
    gold: goldStanding(findings),
    events: eventsStanding(record),
  };
  return Object.entries(values).flatMap(([key, list]) =>
    [...new Set(list)].map((value): [string, string] => [key, value]),
  );
}
