import { ORIGIN_TITLES } from "#lib/schema/given-events.ts";
import { LABEL_TITLES } from "#lib/schema/label.ts";
import { OUTCOME_TITLES, VERDICT_TITLES } from "#lib/schema/record.ts";
import { RULE_STATUS_TITLES, UNGROUPED_TITLES } from "#lib/schema/rules/rule-names.ts";
import { SHORTCUTS } from "#lib/story/shortcuts/registry.ts";
import { ALL_SHORTCUTS, type BuiltInFacet, isBuiltInFacet, UNLABELLED } from "./filter.ts";

const SHORTCUT_TITLES = Object.fromEntries(SHORTCUTS.map(({ name, title }) => [name, title]));

/** What people see for each built-in facet and its values, in the order in which they are listed. */
export const FACET_TITLES: Record<BuiltInFacet, { title: string; values: Record<string, string> }> =
  {
    run: { title: "Run", values: {} },
    outcome: { title: "Outcome", values: OUTCOME_TITLES },
    label: { title: "Label", values: { ...LABEL_TITLES, [UNLABELLED]: "Not labelled" } },
    verdict: { title: "Checker's verdict", values: VERDICT_TITLES },
    asks: { title: "Asks for", values: { belief: "A belief", fact: "A fact" } },
    order: { title: "Depth", values: {} },
    steps: {
      title: "Steps",
      values: { false: "One is false", true: "All checked are true", unchecked: "None checked" },
    },
    fails: {
      title: "Shortcut that fails",
      values: { [ALL_SHORTCUTS]: "Every one", ...SHORTCUT_TITLES },
    },
    follows: { title: "Answers as shortcut", values: SHORTCUT_TITLES },
    rules: {
      title: "Has a rule that",
      values: { ...RULE_STATUS_TITLES, unchecked: "Is unchecked" },
    },
    wrote: { title: "Wrote the rule", values: UNGROUPED_TITLES },
    obeyed: { title: "Followed the rule", values: {} },
    without: { title: "Did not write", values: UNGROUPED_TITLES },
    judged: { title: "Model-labelled", values: {} },
    events: {
      title: "Story's events",
      values: {
        model: ORIGIN_TITLES.model,
        disputed: "Proposed, and at odds with gold",
        edited: ORIGIN_TITLES.edited,
      },
    },
    archived: { title: "Archived runs", values: { true: "Show archived" } },
    gold: {
      title: "Published answer",
      values: {
        confirmed: "The engine agrees",
        contradicted: "The engine disagrees",
        unread: "The engine abstains",
      },
    },
  };

export function facetValueTitle(key: string, value: string): string {
  const titles = isBuiltInFacet(key) ? FACET_TITLES[key].values : {};
  return Object.hasOwn(titles, value) ? (titles[value] ?? value) : value;
}
