import { describeRule } from "#lib/rules/describe.ts";
import { generalise } from "#lib/rules/generalise.ts";
import { isVariable, peopleIn, placesIn, type RuleLogic } from "#lib/rules/logic.ts";
import { readRule } from "#lib/rules/read/read-rule.ts";
import type { Firing } from "#lib/rules/run-rule.ts";
import { type RuleTest, testRule } from "#lib/rules/test-rule.ts";
import { checkedParts } from "#lib/schema/check-limits.ts";
import type { CheckedRecord, Rule } from "#lib/schema/record.ts";
import { PARTICULAR, UNREAD } from "#lib/schema/rules/rule-names.ts";
import { analyseStory } from "#lib/story/analyse-item.ts";
import type { World } from "#lib/story/world.ts";

/** A rule in the form that its equivalents share. The key is that form's fixed wording. */
export interface GeneralRule {
  key: string;
  logic: RuleLogic;
}

export type Grouping = GeneralRule | { key: string; logic: null; reason: string };

function groupOf(written: RuleLogic, firings: Firing[]): Grouping {
  const logic = generalise(written, firings);
  if (logic) return { key: describeRule(logic), logic };
  const reason = "It names a place that only its own story has, so it cannot be tried on others.";
  return { key: PARTICULAR, logic, reason };
}

// A story's questions share their tests, since models repeat their rules.
const testGroups = new WeakMap<RuleTest, Grouping>();

function groupOfTest(test: RuleTest): Grouping {
  const { logic, firings, reason } = test;
  if (!logic) return { key: UNREAD, logic, reason };
  const group = testGroups.get(test) ?? groupOf(logic, firings);
  testGroups.set(test, group);
  return group;
}

/** With a story, its names are known, and a named place is called by the part that it plays there. */
export function groupRule(text: string, world: World | null = null): Grouping {
  if (world) return groupOfTest(testRule(text, world));
  const reading = readRule(text, null);
  if (reading.kind === "read") return groupOf(reading.logic, []);
  return { key: UNREAD, logic: null, reason: reading.reason };
}

export interface GroupedRule {
  rule: Rule;
  group: Grouping;
}

// Facets and the index both ask, and a static copy asks at every change of filter.
const grouped = new WeakMap<CheckedRecord, GroupedRule[]>();

export function groupedRules(record: CheckedRecord): GroupedRule[] {
  const known = grouped.get(record);
  if (known || record.rules.length === 0) return known ?? [];
  const { world } = analyseStory(record.story, record.convention, record.events);
  const rules = checkedParts(record.rules).map((rule) => ({
    rule,
    group: groupRule(rule.text, world),
  }));
  grouped.set(record, rules);
  return rules;
}

/** The first of a group's wordings that says the same away from its story, nameless ones first. */
export function portableWording(key: string, wordings: string[]): string | null {
  const namesNobody = (text: string): boolean => {
    const reading = readRule(text, null);
    return reading.kind === "read" && isNameless(reading.logic);
  };
  const candidates = [...wordings.filter(namesNobody), key, ...wordings];
  return candidates.find((text) => groupRule(text).key === key) ?? null;
}

function isNameless({ thing, cases, consequence }: RuleLogic): boolean {
  const atoms = [...cases.flat(), ...consequence];
  const namesPlace = atoms.flatMap(placesIn).some((place) => "name" in place);
  return thing === null && !namesPlace && atoms.flatMap(peopleIn).every(isVariable);
}
