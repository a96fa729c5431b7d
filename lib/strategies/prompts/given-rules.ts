/** Part of each transfer prompt: a change here or below must raise `GIVEN_RULES_VERSION`. */
export const GENERIC_RULE =
  "If a person does not see something change, then they believe it is as they last saw it, and act on that belief.";

export const GIVEN_RULES_VERSION = 1;

/**
 * What a consumer reads in place of the story. The rules follow it, so that an item's prompts are
 * alike up to its end and a backend computes that much once. Without rules, it is the story alone.
 */
export function storyWithRules(story: string, rules: string[]): string {
  return rules.length === 0 ? story : [story, "", "Rules that may help:", ...rules].join("\n");
}
