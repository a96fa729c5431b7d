import { inConflict } from "#lib/rules/predictions.ts";
import { testRule } from "#lib/rules/test-rule.ts";
import type { Rule, RuleFiring } from "#lib/schema/record.ts";
import type { World } from "#lib/story/world.ts";
import { allOf } from "#lib/text/wording.ts";

const MOST_LISTED = 5;
/** A looping model writes thousands of rules, and the pairs grow with the square. */
const MOST_COMPARED = 24;

export function someOf(values: (string | number)[]): string {
  const distinct = [...new Set(values)].map(String);
  const rest = distinct.length > MOST_LISTED ? ["others"] : [];
  return allOf([...distinct.slice(0, MOST_LISTED), ...rest]);
}

/** "sentence 2", "sentences 5 and 8". */
function listed(noun: string, numbers: number[]): string {
  return `${noun}${new Set(numbers).size > 1 ? "s" : ""} ${someOf(numbers)}`;
}

/** For whom and where a rule fires: "for Mara at sentences 5 and 8." Of one that fails, only the failures. */
export function describeFirings(firings: RuleFiring[]): string {
  const failures = firings.filter(({ holds }) => !holds);
  const told = failures.length > 0 ? failures : firings;
  if (told.length === 0) return "";
  const people = told.flatMap((firing) => firing.people);
  const where = `at ${listed(
    "sentence",
    told.map(({ sentence }) => sentence + 1),
  )}.`;
  return people.length > 0 ? `for ${someOf(people)} ${where}` : where;
}

/** For each of a trace's first rules, the positions, from 1, of those that contradict it in this story. */
export function conflictsAmong(rules: Pick<Rule, "text">[], world: World): number[][] {
  const all = rules.slice(0, MOST_COMPARED).map(({ text }) => testRule(text, world).firings);
  return all.map((one) =>
    all.flatMap((other, index) => (other !== one && inConflict(one, other) ? index + 1 : [])),
  );
}
