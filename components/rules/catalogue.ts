import { type GeneralRule, groupRule } from "#lib/query/rules/grouping.ts";
import { STARTER_RULES } from "#lib/query/rules/starters.ts";
import type { RuleLogic } from "#lib/rules/logic.ts";
import type { RuleGroup } from "#lib/schema/rules/rule-library.ts";

/** Conflicts and the offered set grow with the number of groups, so they keep to the most written. */
const MOST_COMPARED = 60;

export type WordedRule = GeneralRule & { wording: string };
export type LibraryRule = RuleGroup & GeneralRule;

export const STARTERS: WordedRule[] = STARTER_RULES.flatMap((wording) => {
  const group = groupRule(wording);
  return group.logic ? { ...group, wording } : [];
});

export interface Catalogue {
  groups: LibraryRule[];
  /** What a rule is checked for conflicts with. */
  rivals: GeneralRule[];
  /** The models' rules from which a set can be offered. */
  candidates: WordedRule[];
}

export function asLibraryRule<Group extends RuleGroup>(group: Group): Group & GeneralRule {
  return { ...group, logic: group.logic as RuleLogic };
}

export function catalogueOf(stored: RuleGroup[]): Catalogue {
  const groups = stored.map(asLibraryRule);
  const compared = groups.slice(0, MOST_COMPARED);
  const unwritten = STARTERS.filter(({ key }) => !compared.some((group) => group.key === key));
  return {
    groups,
    rivals: [...compared, ...unwritten],
    candidates: compared.flatMap(({ key, logic, wording }) =>
      wording ? { key, logic, wording } : [],
    ),
  };
}
